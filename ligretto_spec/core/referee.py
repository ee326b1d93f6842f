"""What the referees of all games do alike."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from .book import Book
from .errors import InvalidInput, quoted
from .rule_set import RuleSet
from .rulings import IllegalMove, Refusal, Ruling

P = TypeVar("P")
T = TypeVar("T")
V = TypeVar("V", bound=Ruling[object])


def check_own(value: object, expected: type | tuple[type, ...], what: str, reader: str) -> None:
    """Refuse a rule set, position or move that is another game's, or that was never read from its JSON."""
    if isinstance(value, expected):
        return
    package, *inside = type(value).__module__.split(".")
    if isinstance(value, RuleSet):
        found = f"a rule set of the game {quoted(value.game)}"
    elif package == __name__.partition(".")[0] and inside[:1] == ["games"]:
        found = f"a {type(value).__name__} of the game {quoted(inside[1])}"
    else:
        found = quoted(value)
    raise InvalidInput(f"expected {what}, not {found}. Get one from {reader}.")


def refusing(ruling: type[V], book: Book, position: object, refusal: Refusal, then: Sequence[str] = ()) -> V:
    """A game's ruling that refuses a move, in the words of its book."""
    code, rule = refusal
    message = book.message(refusal)
    return ruling(legal=False, position=position, steps=(rule, *then), code=code, rule=rule, message=message)


def accepted(ruling: Ruling[P]) -> P:
    """The position after a legal move. A refusal raises `IllegalMove`."""
    if not ruling.legal:
        raise IllegalMove(ruling)
    return ruling.position


def mixed(items: Sequence[T], chance: Random) -> tuple[T, ...]:
    """The items in a random order."""
    return tuple(chance.sample(items, len(items)))
