"""The Chinese catalogue keeps up with the source, and no text goes around it."""

import ast
import importlib.util
import re
from pathlib import Path
from string import Formatter

import pytest
from PySide6.QtCore import QCoreApplication

from knn_desktop.messages import Message
from knn_desktop.ui.widgets.text import CONTEXT, set_language, tr

_spec = importlib.util.spec_from_file_location(
    "translations", Path(__file__).parents[2] / "packaging" / "translations.py"
)
script = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(script)

UPDATE = 'Run: python packaging/translations.py ["English template" "中文" ...]'
TAKES_TEXT = re.compile(
    r"set\w*(Text|Title|Tip|Labels?)|setAccessible(Name|Description)|setWhatsThis|setHtml"
    r"|setMarkdown|set(Prefix|Suffix)|(add|insert)(Action|Button|Items?|Menu|Row|Section|Tab)"
    r"|showMessage|showText|drawText|get(Open|Save)FileNames?|about|critical|information|question"
    r"|Q(Action|CheckBox|GroupBox|Label|ListWidgetItem|Menu|MessageBox|PushButton|RadioButton)"
)
# The language menu is in both languages, so that it can be found from either.
SAME_IN_CHINESE = re.compile(r"&Language / 语言|knn-desktop|<[^>]*>|&\w+;|\bk\b")


@pytest.fixture(scope="module")
def catalogue():
    return script.read(script.CATALOGUE)


@pytest.fixture
def chinese(qapp):
    set_language("zh")
    yield
    set_language("en")


def placeholders(template):
    return {part[1:] for part in Formatter().parse(template) if part[1] is not None}


def literals(node):
    """The literals that end up in a value, short of those that pass through a call."""
    match node:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return ["".join(part.value for part in parts if isinstance(part, ast.Constant))]
        case ast.List(parts) | ast.Tuple(parts) | ast.BoolOp(values=parts):
            return [text for part in parts for text in literals(part)]
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return literals(one) + literals(other)
    return []


def bare_text(source):
    return [
        (call.lineno, text)
        for call in ast.walk(ast.parse(source))
        if isinstance(call, ast.Call)
        and TAKES_TEXT.fullmatch(getattr(call.func, "attr", getattr(call.func, "id", "")))
        for argument in arguments(call)
        for text in literals(argument)
        if any(sign.isalpha() for sign in SAME_IN_CHINESE.sub("", text))
    ]


def arguments(call):
    # pyqtgraph's setLabel names the side first.
    sides = ("left", "right", "top", "bottom")
    given = [node for node in call.args if getattr(node, "value", None) not in sides]
    return given + [word.value for word in call.keywords if word.arg in ("text", "title")]


def test_every_template_is_translated_and_none_is_obsolete(catalogue):
    templates = script.templates()
    assert sorted(template for template in templates if not catalogue.get(template)) == [], UPDATE
    assert sorted(catalogue.keys() - templates) == [], UPDATE


def test_translations_keep_their_placeholders(catalogue):
    assert {
        template: text
        for template, text in catalogue.items()
        if text and placeholders(text) != placeholders(template)
    } == {}


def test_the_compiled_catalogue_matches_its_source(catalogue, chinese):
    compiled = {template: QCoreApplication.translate(CONTEXT, template) for template in catalogue}
    assert compiled == {template: text or template for template, text in catalogue.items()}, UPDATE


def test_a_message_inside_a_message_is_translated(chinese):
    message = Message("{distance} p={p:g}", distance=Message("Minkowski"), p=3.0)
    assert tr(message) == "闵氏距离 p=3"


def test_no_literal_reaches_qt_untranslated():
    assert [
        f"{path.relative_to(script.ROOT)}:{line}: {text!r}"
        for path in sorted((script.PACKAGE / "ui").rglob("*.py"))
        for line, text in bare_text(path.read_bytes())
    ] == []


@pytest.mark.parametrize(
    ("source", "is_bare"),
    [
        ("label.setText('Rows')", True),
        ("QLabel(f'{count} rows')", True),
        ("box.addItems([tr('All'), 'Some'])", True),
        ("label.setToolTip(name if name else 'Nothing')", True),
        ("label.setText(tr('Rows'))", False),
        ("label.setText(f'{count:d} × {width}')", False),
        ("label.setObjectName('rows')", False),
    ],
)
def test_bare_text_is_recognised(source, is_bare):
    assert bool(bare_text(source)) == is_bare


def test_updating_keeps_drops_and_adds(tmp_path, monkeypatch, capsys):
    (tmp_path / "cli").mkdir()
    (tmp_path / "cli" / "main.py").write_text("Message('English only')")
    (tmp_path / "window.py").write_text("tr('&Kept'), Message('New {n}', n=1), tr(name)")
    path = tmp_path / "knn_zh_CN.ts"
    monkeypatch.setattr(script, "PACKAGE", tmp_path)
    monkeypatch.setattr(script, "CATALOGUE", path)
    script.write(path, {"&Kept": "保留(&K)", "Gone": "旧"})

    assert script.main([]) == 1
    assert "Unfinished: 'New {n}'" in capsys.readouterr().out
    assert script.read(path) == {"&Kept": "保留(&K)", "New {n}": ""}
    assert script.main(["New {n}", "新 {n}"]) == 0
    assert script.read(path) == {"&Kept": "保留(&K)", "New {n}": "新 {n}"}
    assert path.with_suffix(".qm").exists()
    with pytest.raises(SystemExit, match="No such template"):
        script.main(["Mistyped", "错"])
