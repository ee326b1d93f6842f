"""The row-to-row builds that a table of model players needs, when no other move makes progress."""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.build import legal_builds
from ligretto_spec.spec.ligretto.moves import Build
from ligretto_spec.spec.ligretto.policies.building import Building
from ligretto_spec.spec.ligretto.position import Position, Source
from ligretto_spec.spec.ligretto.referee import apply
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.stalemate import is_stuck


def necessary_builds(rules: Rules, position: Position) -> list[Build]:
    """If the table would be stuck without row-to-row builds: for each seat that they help, the one to make first."""
    if not is_stuck(_without_row_builds(rules), position):
        return []
    alone = (replace(position, players=(player,)) for player in position.players)
    helped = [seat for seat, own in enumerate(alone) if not is_stuck(rules, own)]
    return [next(_first_builds(rules, position, seat)) for seat in helped]


def _first_builds(rules: Rules, start: Position, seat: int) -> Iterator[Build]:
    """Yield the first build of each sequence that makes progress, shortest first, so that the players never loop."""
    plain, seen = _without_row_builds(rules), {start.players[seat].row}
    waiting: deque[tuple[Position, Build | None]] = deque([(start, None)])
    while waiting:
        position, first = waiting.popleft()
        for build in legal_builds(rules, position.players[seat], seat):
            after = apply(rules, position, build)
            if after.players[seat].stack != start.players[seat].stack or not is_stuck(plain, after):
                yield first or build
            elif after.players[seat].row not in seen:
                seen.add(after.players[seat].row)
                waiting.append((after, first or build))


@dataclass(frozen=True, kw_only=True)
class _NotFromRow(Building):
    kind: str = "not-from-row"
    building: Building

    def draws_on(self) -> Collection[Source]:
        return [source for source in self.building.draws_on() if source != "row"]

    def contrasts(self, card: Card, top: Card) -> bool:
        return self.building.contrasts(card, top)

    def descends(self, number: int, top: int) -> bool:
        return self.building.descends(number, top)


@lru_cache(maxsize=8)
def _without_row_builds(rules: Rules) -> Rules:
    return rules.replace(building=_NotFromRow(building=rules.building))
