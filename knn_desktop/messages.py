"""Text for users from the layers that cannot import Qt."""

from typing import Self


class Message(str):
    """English text that remembers its template, so that the window can translate it.

    The template must be a literal at the call: that is how translation tools find it.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        message = super().__new__(cls, template.format(**values))
        message.template, message.values = template, values
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


class InputError(ValueError):
    """Something the user can put right. The message names the cause and the way out."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


OUT_OF_MEMORY = Message(
    "There is not enough memory for this. Close other programs, or use fewer rows or columns."
)
