"""The option `effects`: which ranks are special."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ligretto_spec.core.cards import Card
from ligretto_spec.core.errors import InvalidInput
from ligretto_spec.core.policy import Policy

from ..pack import RANK, RANKS, Rank

EFFECTS = ("reset", "burn", "lower")


@dataclass(frozen=True, kw_only=True)
class Effects(Policy):
    """The ranks with each effect. All of them always fit, and no rank has two."""

    reset: tuple[Rank, ...] = ("2",)
    """Anything fits on these."""
    burn: tuple[Rank, ...] = ("10",)
    """These burn the pile."""
    lower: tuple[Rank, ...] = ("5",)
    """On these, a plain card must be lower."""

    def __post_init__(self) -> None:
        super().__post_init__()
        seen: dict[Rank, str] = {}
        for effect in EFFECTS:
            for rank in getattr(self, effect):
                if rank in seen:
                    where = f"twice in {effect}" if seen[rank] == effect else f"in both {seen[rank]} and {effect}"
                    raise InvalidInput(f'the rank "{rank}" is {where}. A rank has one effect at most: remove one.')
                seen[rank] = effect
            object.__setattr__(self, effect, tuple(sorted(getattr(self, effect), key=RANKS.index)))

    def of(self, card: Card) -> str | None:
        """A card's effect: `reset`, `burn`, `lower`, or `None` for a plain card."""
        return self._effects.get(RANK[card])

    @cached_property
    def _effects(self) -> Mapping[Rank, str]:
        return {rank: effect for effect in EFFECTS for rank in getattr(self, effect)}
