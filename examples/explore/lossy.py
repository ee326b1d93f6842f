"""A house rule with a bug: the misplayed card is taken away, and put nowhere."""

from dataclasses import dataclass
from typing import Literal

import ligretto_spec as ls


@dataclass(frozen=True, kw_only=True)
class Forfeit(ls.Misplay):
    kind: Literal["acme.forfeit"] = "acme.forfeit"

    def penalise(self, position: ls.Position, seat: int, card: ls.Card) -> ls.Position:
        if card not in position.players[seat].discard:
            return position
        return position.with_player(seat, position.players[seat].without(card))
