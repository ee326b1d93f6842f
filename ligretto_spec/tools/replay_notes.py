"""Which illegal moves of a round probably only follow from an earlier one.

Once an app has carried out a move that the rules refuse, its table differs from ours, and its later moves look wrong.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from ligretto_spec.spec.core.rulings import Ruling

# In a race that was legal when it began, these say only that another card was quicker.
BEATEN = ("too-late", "round-over")
# The cards that a move names are enough to cause these, wherever the others lie.
_OWN_FAULT = (
    *("needs-one", "wrong-colour", "wrong-number", "pile-complete", "too-late", "space-taken", "mixed-ranks"),
    *("no-cards", "two-hands", "no-building", "no-merging", "no-chance", "no-such-slot"),
)
# These depend on what all seats have done. Every other code depends on the mover's own cards.
_SHARED_STATE = ("no-such-pile", "not-stuck", "tops-differ", "not-your-turn", "wrong-phase", "round-over")


def is_fault(ruling: Ruling[None]) -> bool:
    """Whether a move was illegal, or held a card that was. Losing a race does not count."""
    return not ruling.legal or any(not play.legal and play.code not in BEATEN for play in ruling.plays or ())


def follow_on_faults(moves: Sequence[object], rulings: Sequence[Ruling[None]]) -> dict[int, int]:
    """For each illegal move that an earlier one could explain, the index of the first such earlier move."""
    causes: dict[int, int] = {}
    first_faults: dict[int | None, int] = {}  # by seat, in the order in which they came
    for index, (move, ruling) in enumerate(zip(moves, rulings, strict=True)):
        for seat, code in _faults(move, ruling):
            is_shared = seat is None or code in _SHARED_STATE
            cause = next(iter(first_faults.values()), index) if is_shared else first_faults.get(seat, index)
            if cause < index and code not in _OWN_FAULT:
                causes[index] = causes.get(cause, cause)
            first_faults.setdefault(seat, index)
    return causes


def _faults(move: Any, ruling: Ruling[None]) -> Iterator[tuple[int | None, str | None]]:
    """The seat and the code of each refusal that counts."""
    if not ruling.legal:
        yield getattr(move, "player", None), ruling.code
    for index, play in enumerate(ruling.plays or ()):
        if not play.legal and play.code not in BEATEN:
            yield move.plays[index].player, play.code
