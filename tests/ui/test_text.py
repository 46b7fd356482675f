"""Text in the window."""

from knn_desktop.study.samples import SAMPLES


def test_why_shows_texts_as_text_with_shared_words_marked(user, write):
    table = SAMPLES["spending"].file.read_text().replace(" REF ", " <i>REF</i> ")
    user.open(write("bank.csv", table))
    for model in ("textbook", "automatic"):
        user.click(user[model])
        user.wait()
        assert user["texts"].toPlainText().count("<i>REF</i>") >= 6
        line = user["texts"].document().findBlockByNumber(1)
        marked = [part for part in line.textFormats() if part.format.font().bold()]
        assert "REF" in [line.text()[part.start : part.start + part.length] for part in marked]
