"""A house rule of your own. Use it with `--plugin examples/lead_by_ten.py --set win=acme.lead-by-ten`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import ligretto_spec as ls


@dataclass(frozen=True, kw_only=True)
class LeadByTen(ls.Win):
    """The match goes to the first player who is far enough ahead of all the others."""

    kind: Literal["acme.lead-by-ten"] = "acme.lead-by-ten"
    lead: int = 10

    def winners(self, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
        *_, second, first = sorted(map(sum, zip(*rounds, strict=True)))
        return self.leaders(rounds) if first - second >= self.lead else ()
