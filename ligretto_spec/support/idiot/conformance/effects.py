"""Read the special ranks off a program's answers, and tell which choices of them come to the same."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from ligretto_spec.protocol.shapes import validate
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.idiot.moves import Play
from ligretto_spec.spec.idiot.pack import RANKS, Rank
from ligretto_spec.spec.idiot.pile import misfit
from ligretto_spec.spec.idiot.policies import EFFECTS, Effects
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.conformance import Ask

from ..game import GAME, unchecked
from ..sketch import complete
from .asked import about, playing
from .fairness import has_series

Roles: TypeAlias = Mapping[Rank, str | None]
"""The effect of each rank."""

_MOST_SLIPS = 2
"""A rank with more answers against its best role has a bug, and no house rule."""


def measure(rules: Rules, ask: Ask) -> Iterator[Effects]:
    """Try each rank on an empty pile and on each other rank, and give each the role that explains the most."""
    present = _roles(rules.effects)
    evidence = _Evidence(rules, ask)
    roles = {rank: evidence.first_guess(rank, present[rank]) for rank in RANKS}
    for rank in RANKS * 2:
        if roles[rank] != "burn":
            choices = dict.fromkeys(role for role in (present[rank], None, "reset", "lower") if role != "burn")
            roles[rank] = min(choices, key=lambda role: evidence.against({**roles, rank: role}, rank))
    yield _effects(
        {rank: roles[rank] if evidence.against(roles, rank) <= _MOST_SLIPS else present[rank] for rank in RANKS}
    )


def _roles(effects: Effects) -> dict[Rank, str | None]:
    return {rank: effects.of(Card(f"S{rank}")) for rank in RANKS}


def _effects(roles: Roles) -> Effects:
    reset, burn, lower = (tuple(rank for rank in RANKS if roles[rank] == effect) for effect in EFFECTS)
    return Effects(reset=reset, burn=burn, lower=lower)


class _Evidence:
    """What a program does with each rank. A question that it cannot be asked leaves no entry."""

    def __init__(self, rules: Rules, ask: Ask) -> None:
        self._rules, self._ask = rules, ask
        led = {rank: after for rank in RANKS if (after := self._played(rank, None))}
        self.burns = {rank: f"S{rank}" in after.burnt or self._vanished(rank, after) for rank, after in led.items()}
        repeats = {rank: bool(after.pile) and after.turn == 0 for rank, after in led.items()}
        self.repeats = repeats if any(repeats.values()) else {}
        """Whether a rank starts a series, if any does."""
        pairs = ((card, top) for card in RANKS for top in RANKS if not self.burns.get(top))
        self.fits = {pair: fits for pair in pairs if (fits := self._fits(*pair)) is not None}

    @staticmethod
    def _vanished(rank: Rank, after: Position) -> bool:
        return not after.pile and not any(f"S{rank}" in player.hand for player in after.players)

    def _holding_a_pair(self, rank: Rank, top: Rank | None) -> Position:
        sketch = {"players": [{"hand": [f"S{rank}", f"D{rank}"]}], "pile": [f"H{top}"] if top else []}
        return unchecked(complete(self._rules, sketch))

    def _listed(self, rank: Rank, top: Rank) -> bool | None:
        moves = (self._ask(about("legal", self._holding_a_pair(rank, top), player=0)) or {}).get("moves")
        with suppress(InvalidInput):
            if isinstance(moves, list):
                read = [GAME.wire.read_move(self._rules, move) for move in moves]
                return any(isinstance(move, Play) and f"S{rank}" in move.cards for move in read)
        return None

    def _played(self, rank: Rank, top: Rank | None) -> Position | None:
        """The program's position after one of a pair is played."""
        got = self._ask(playing(self._holding_a_pair(rank, top), [Play(player=0, cards=(Card(f"S{rank}"),))]))
        with suppress(InvalidInput):
            return unchecked(validate(GAME.wire.position_shape, (got or {}).get("position")))
        return None

    def _fits(self, card: Rank, top: Rank) -> bool | None:
        fits = (self._ask({"op": "fits", "card": f"S{card}", "top": f"H{top}"}) or {}).get("fits")
        if isinstance(fits, bool):
            return fits
        after = self._played(card, top)
        if after is None:
            return self._listed(card, top)
        return not any(f"S{card}" in player.hand for player in after.players)

    def first_guess(self, rank: Rank, present: str | None) -> str | None:
        """A rank that fits on everything is special, and one on which everything then fits resets."""
        if self.burns.get(rank, present == "burn"):
            return "burn"
        if not all(fits for (card, _), fits in self.fits.items() if card == rank):
            return None
        return "reset" if all(fits for (_, top), fits in self.fits.items() if top == rank) else "lower"

    def against(self, roles: Roles, rank: Rank) -> int:
        """How many answers about a rank these roles get wrong."""
        effects = _effects(roles)
        pairs = ((pair, fits) for pair, fits in self.fits.items() if rank in pair)
        wrong = sum(fits == bool(misfit(effects, Card(f"S{card}"), Card(f"H{top}"))) for (card, top), fits in pairs)
        return wrong + (self.repeats.get(rank) == (roles[rank] in ("reset", "burn")))


def canonical(rules: Rules) -> Rules:
    """Without series, a rank that asks for a lower card only resets if no plain rank is above it."""
    if type(rules.effects) is not Effects or has_series(rules):
        return rules
    roles = _roles(rules.effects)
    for rank in reversed(RANKS):
        if roles[rank] is None:
            break
        roles[rank] = "reset" if roles[rank] == "lower" else roles[rank]
    return replace(rules, effects=_effects(roles))
