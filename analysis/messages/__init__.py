"""The message catalogue: what users read, in English and Chinese, for Python and for the viewer."""

from typing import Protocol

from analysis.messages.catalogue import Catalogue
from analysis.vocabulary import Language


class Translated(Protocol):
    def say(self, language: Language = "en") -> str: ...


class Message:
    """A catalogue key with its values, to be worded once the language is known."""

    def __init__(self, key: str, /, **values: Translated | str | int) -> None:
        self.key, self.values = key, values

    def say(self, language: Language = "en") -> str:
        values = {
            name: value.say(language) if hasattr(value, "say") else value
            for name, value in self.values.items()
        }
        return Catalogue(language)(self.key, **values)

    def __str__(self) -> str:
        return self.say()


def verbatim(text: str) -> Message:
    """Text that is not translated, such as a name or a quote."""
    return Message("verbatim", text=text)
