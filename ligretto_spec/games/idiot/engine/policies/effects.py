"""The option `effects`: which ranks are special, and so what fits on what."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ligretto_spec.core.cards import SUITS, Card, Cards
from ligretto_spec.core.errors import InvalidInput
from ligretto_spec.core.policy import Policy
from ligretto_spec.core.rulings import Refusal

from .. import refusals
from ..pack import RANK, RANKS, VALUE, Rank, one_rank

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

    def misfit(self, card: Card, top: Card | None) -> Refusal | None:
        """Say why a card cannot go on the pile, outside a series.

        Rules: deck.ranks, play.equal-or-higher, special.reset, special.burn, special.lower.
        """
        if top is None or self.of(card) or self.of(top) in ("reset", "burn"):
            return None
        if self.of(top) == "lower":
            return None if VALUE[card] < VALUE[top] else refusals.TOO_HIGH
        return None if VALUE[card] >= VALUE[top] else refusals.TOO_LOW

    def deciding(self, card: Card, top: Card | None) -> str:
        """The rule that says whether a card fits."""
        effect = self.of(card) or (top and self.of(top))
        return f"special.{effect}" if effect else "play.equal-or-higher"

    def burning(self, pile: Cards) -> str | None:
        """The rule under which a pile is due to burn, if it is. Rules: special.burn, special.four."""
        if pile and self.of(pile[-1]) == "burn":
            return "special.burn"
        return "special.four" if len(pile) >= len(SUITS) and one_rank(pile[-len(SUITS) :]) else None

    @cached_property
    def ladder(self) -> Mapping[Rank, int]:
        """The ranks that a series climbs, numbered from the lowest."""
        ranks = [rank for rank in RANKS if rank not in self.reset + self.burn]
        return {rank: rung for rung, rank in enumerate(ranks)}
