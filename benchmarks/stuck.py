"""CPU time of `stuck` on the hardest valid positions found: python benchmarks/stuck.py. Exit 1 past a second.

All 32 seats must be searched to the end. So nothing that shows may be of use, the row must have many arrangements, and
a useful card must lie where flipping never shows it, in the longest cycle that each way of flipping has.
"""

import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations_with_replacement, product

import ligretto_spec as ls
from ligretto_spec.spec.ligretto.build import build_misfit
from ligretto_spec.spec.ligretto.hand import showable
from ligretto_spec.spec.ligretto.rows import reachable_tops

PLAYERS, SLOTS = 32, 6


def rows() -> Iterator[tuple[tuple[ls.Card, ...], ...]]:
    """Kings with runs of many lengths on them, and two low cards. Only the end of a pile can take a card."""
    for lengths in combinations_with_replacement((10, 4, 3, 2, 1), 4):
        runs = [[f"{'RGBY'[(pile + depth) % 4]}{13 - depth}" for depth in range(n)] for pile, n in enumerate(lengths)]
        yield tuple(tuple(map(ls.Card, pile)) for pile in (*runs, ["R2"], ["G2"]))


def seat(rules: ls.Rules, row: tuple[tuple[ls.Card, ...], ...]) -> ls.Player | None:
    """The other cards around a row: useful ones under the stack's top, but for one that hides in the hand."""
    tops = reachable_tops(rules, row)
    if tops is None:
        return None
    rest = [card for card in rules.deck.cards if card not in set(chain(*row))]
    useful = [card for card in rest if card.rank == 1 or not all(build_misfit(rules, card, top) for top in tops)]
    idle = [card for card in rest if card not in useful]
    if not idle:
        return None
    player = ls.Player(stack=(*useful, idle[0]), row=row, hand=tuple(idle[1:]), discard=())
    hiding = [
        replace(player, stack=(*useful[1:], *idle[:left]), hand=(*idle[left:place], useful[0], *idle[place:]))
        for left in (1, 2)
        for place in range(left, min(len(idle), left + 3))
    ]
    hidden = [each for each in hiding if useful[0] not in showable(rules, each, False)]
    return max(hidden, key=lambda each: len([*showable(rules, each, False)]), default=player)


def seconds(rules: ls.Rules, player: ls.Player, players: int) -> float:
    position = ls.read_position(rules, ls.to_json(ls.Position(players=(player,) * players, centre=())))
    began = time.process_time()
    assert ls.is_stuck(rules, position)
    return time.process_time() - began


def worst(rules: ls.Rules, among: list[tuple[tuple[ls.Card, ...], ...]]) -> ls.Player:
    return max(filter(None, (seat(rules, row) for row in among)), key=lambda player: seconds(rules, player, 2))


def hardest() -> Iterator[tuple[float, str]]:
    """For each way of building: the seconds that its hardest position takes, and what that is."""
    base = ls.Rules(deck=ls.Deck(ranks=13, max_players=PLAYERS), layout=ls.Layout(row=(SLOTS,)))
    flat = tuple((ls.Card(card),) for card in ("R13", "G13", "B13", "Y13", "R2", "G2"))
    flips = [
        ls.Flipping(count=count, short=short, shows=shows, when=when)
        for count, short, shows, when in product(
            (1, 2, 3, 4, 7), ("turn-rest", "top-up"), ("third", "first"), ("any-time", "stuck")
        )
    ]
    buildings = [
        ls.BuildDown(colour=colour, runs=runs) for colour in ("opposite", "different") for runs in (False, True)
    ]
    for building in (ls.NoBuilding(), *buildings):
        rules = base.replace(building=building)
        among = (
            [flat, worst(rules.replace(flip=flips[0]), [*rows()]).row] if isinstance(building, ls.BuildDown) else [flat]
        )
        tables = [
            rules.replace(flip=flip, recycle=recycle) for flip in flips for recycle in (ls.TurnOver(), ls.Shuffle())
        ]
        timed = [(seconds(table, player := worst(table, among), 2), table, player) for table in tables]
        _, table, player = max(timed, key=lambda each: each[0])
        about = f"{building}\n         {table.flip}, {sum(map(len, player.row))} cards in the row"
        yield seconds(table, player, PLAYERS), about


def main() -> int:
    slowest = 0.0
    for took, about in hardest():
        slowest = max(slowest, took)
        print(f"{took:.3f} s  {about}")
    return int(slowest > 1)


if __name__ == "__main__":
    sys.exit(main())
