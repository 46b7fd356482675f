"""Every visible string passes through here: to be translated, and to stay plain text."""

import html

from PySide6.QtCore import QCoreApplication

from knn_desktop.messages import Message

CONTEXT = "knn"


def tr(template: str, /, **values: object) -> str:
    """Translate a literal template and fill it in, or do the same for a `Message`."""
    if isinstance(template, Message):
        values, template = template.values, template.template
    filled = {name: tr(v) if isinstance(v, Message) else v for name, v in values.items()}
    return QCoreApplication.translate(CONTEXT, template).format(**filled)


def as_html(text: str) -> str:
    """For tooltips and axis labels, which always parse HTML."""
    return f"<span>{html.escape(text).replace(chr(10), '<br>')}</span>"


def as_menu_text(text: str) -> str:
    """Buttons and menus take a lone & as the mark of a shortcut."""
    return text.replace("&", "&&")


def shortened(text: str, length: int) -> str:
    """Cut in the middle, since long names tend to differ at their ends."""
    if len(text) <= length:
        return text
    return f"{text[: length * 2 // 3]}…{text[-(length // 3 - 1) :]}"


def language() -> str:
    return "en"
