"""Bad input, and the words that tell a user how to fix it."""

import json
from collections.abc import Iterable
from types import TracebackType

GIVE_A_SKETCH = " To name only some of them, give a sketch."
"""Ends the error for a position that is short of cards."""
_LONGEST_QUOTE = 60


class InvalidInput(ValueError):
    """A rule set, position, move, request or file is malformed. The message names the place and the fix."""

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        """The protocol's error code, where one applies."""


class error_context:
    """Put a place in front of any `InvalidInput` that the block raises, and give it a code if it has none."""

    __slots__ = ("code", "place")

    def __init__(self, place: str, code: str | None = None) -> None:
        self.place, self.code = place, code

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, InvalidInput):
            message = f"{self.place}: {error}" if self.place else str(error)
            raise InvalidInput(message, error.code or self.code) from None


def printable(text: str) -> str:
    """Spell out the characters that a terminal or an XML parser would act on."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)


def quoted(value: object, longest: int = _LONGEST_QUOTE) -> str:
    """Show a user's value in a message: as JSON, short, and safe to print."""
    try:
        text = json.dumps(value, ensure_ascii=False, default=repr)
    except (TypeError, ValueError, RecursionError):
        text = f"a {type(value).__name__}"
    return printable(text if len(text) <= longest else text[:longest] + "...")


def counted(number: int, noun: str) -> str:
    """Write "1 card" or "3 cards"."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def unknown(word: object, what: str, choices: Iterable[str], plural: str = "choices") -> InvalidInput:
    """Say that a word is none of the choices, and which one was probably meant."""
    from difflib import get_close_matches

    known = list(choices)
    close = get_close_matches(word[:_LONGEST_QUOTE].lower(), known, n=1) if isinstance(word, str) else []
    hint = f' Did you mean "{close[0]}"?' if close else ""
    listing = f"\n  The {plural} are: {', '.join(known)}." if 0 < len(known) <= 24 else ""
    return InvalidInput(f"{quoted(word)} is not {what}.{hint}{listing}")
