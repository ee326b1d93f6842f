"""What the rules say of a move."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeAlias, TypeVar

P = TypeVar("P")
P_co = TypeVar("P_co", covariant=True)
Steps: TypeAlias = tuple[str, ...]
"""Rule IDs, in the order in which the rules applied."""


class Refusal(NamedTuple):
    """Why a move is refused: its code, and the rule that it breaks."""

    code: str
    rule: str


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Ruling(Generic[P_co]):
    """The answer to one move, in any game. Each game's `Ruling` extends it.

    `if ruling:` is always true, so test `ruling.legal`.
    """

    legal: bool
    """Whether the rules allow the move."""
    position: P_co
    """The position after the move. After a refusal it is unchanged, or penalised."""
    steps: tuple[str, ...]
    """The rules that decided the move or changed the position, in order. A later release may add to them."""
    code: str | None = None
    """Why the move was refused, such as `wrong-colour`."""
    rule: str | None = None
    """The rule that a refused move breaks."""
    message: str | None = None
    """The refusal in words."""
    plays: tuple[Self, ...] | None = None
    """Of a legal race: one ruling for each card, in the race's order."""

    def __repr__(self) -> str:
        keys = ("legal", "code", "rule", "steps", "plays")
        shown = ", ".join(f"{key}={getattr(self, key)!r}" for key in keys if getattr(self, key) is not None)
        return f"Ruling({shown}, position=...)"


class IllegalMove(Exception):
    """`apply` was given a move that the rules refuse."""

    def __init__(self, ruling: Ruling[object]) -> None:
        super().__init__(ruling)
        self.ruling = ruling
        """The refusal, with the position that follows it."""

    def __str__(self) -> str:
        return f"{self.ruling.message} ({self.ruling.code}, rule {self.ruling.rule})"


def accepted(ruling: Ruling[P]) -> P:
    """The position after a legal move. A refusal raises `IllegalMove`."""
    if not ruling.legal:
        raise IllegalMove(ruling)
    return ruling.position


R_co = TypeVar("R_co", bound=Ruling[object], covariant=True)


@dataclass(frozen=True)
class Referee(Generic[R_co]):
    """Makes one game's rulings."""

    ruling: type[R_co]
    message: Callable[[Refusal], str]

    def allowed(self, position: object, steps: Steps) -> R_co:
        """The move is legal, and leads to this position."""
        return self.ruling(legal=True, position=position, steps=steps)

    def refused(self, position: object, refusal: Refusal, then: Steps = ()) -> R_co:
        """The move is refused, and leaves this position. `then` lists the rules that applied after the refusal."""
        return self.ruling(
            legal=False,
            position=position,
            steps=(refusal.rule, *then),
            code=refusal.code,
            rule=refusal.rule,
            message=self.message(refusal),
        )
