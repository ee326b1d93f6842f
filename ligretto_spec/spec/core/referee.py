"""What the referees of all games do alike."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol, TypeAlias, TypeVar

from .book import Book
from .errors import InvalidInput, quoted
from .frozen import fast_constructor
from .rule_set import RuleSet
from .rulings import IllegalMove, Refusal, Ruling

P = TypeVar("P")
T = TypeVar("T")
V = TypeVar("V", bound=Ruling[object])
V_co = TypeVar("V_co", covariant=True)
Steps: TypeAlias = tuple[str, ...]


def check_own(value: object, expected: type | tuple[type, ...], what: str, reader: str) -> None:
    """Refuse a rule set, position or move that is another game's, or that was never read from its JSON."""
    if isinstance(value, expected):
        return
    package, *inside = type(value).__module__.split(".")
    if isinstance(value, RuleSet):
        found = f"a rule set of the game {quoted(value.game)}"
    elif package == __name__.partition(".")[0] and inside[:1] == ["spec"] and inside[1] != "core":
        found = f"a {type(value).__name__} of the game {quoted(inside[1])}"
    else:
        found = quoted(value)
    raise InvalidInput(f"expected {what}, not {found}. Get one from {reader}.")


class _Refuser(Protocol[V_co]):
    def __call__(self, position: object, refusal: Refusal, then: Steps = ()) -> V_co: ...


def ruling_makers(ruling: type[V], book: Book) -> tuple[Callable[[object, Steps], V], _Refuser[V]]:
    """A game's two ways to make a ruling: `allowed`, and `refused` in the words of its book."""
    new = fast_constructor(ruling)

    def allowed(position: object, steps: Steps) -> V:
        """The move is legal, and leads to this position."""
        return new(True, position, steps, None, None, None, None)

    def refused(position: object, refusal: Refusal, then: Steps = ()) -> V:
        """The move is refused, and leaves this position."""
        code, rule = refusal
        return new(False, position, (rule, *then), code, rule, book.message(refusal), None)

    return allowed, refused


def accepted(ruling: Ruling[P]) -> P:
    """The position after a legal move. A refusal raises `IllegalMove`."""
    if not ruling.legal:
        raise IllegalMove(ruling)
    return ruling.position


def shuffle(items: Sequence[T], rng: Random) -> tuple[T, ...]:
    """The items in a random order."""
    return tuple(rng.sample(items, len(items)))
