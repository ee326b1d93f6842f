"""How a program's position departs from the right one, and what is wrong with its deal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.idiot.deal import starter
from ligretto_spec.spec.idiot.pack import DEALT, PACK
from ligretto_spec.spec.idiot.position import Position, cards_of
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.conformance import Difference, Trial, differing

from ..game import unchecked
from ..sketch import USED

BURNT = "burnt"
"""In `lacks`: the program does not keep burnt cards, so they are not compared."""


def differences(trial: Trial[Rules], got: Data) -> list[Difference]:
    """`phase` and `chaser` count only if the program sends them."""
    if got == trial.expected["position"]:
        return []
    skipped = _unsent(got) | ({BURNT} & trial.hello.lacks)
    parts = {part: value for part, value in _parts(unchecked(got)).items() if part not in skipped}
    return differing(_parts(unchecked(trial.expected["position"])), parts)


def _unsent(got: Data) -> set[str]:
    return {key for key in ("phase", "chaser") if key not in got}


def _parts(position: Position) -> dict[str, object]:
    parts: dict[str, object] = {"seats": len(position.players), "pile": position.pile}
    for seat, player in enumerate(position.players):
        down = tuple(card or USED for card in player.down)
        parts |= {f"seat {seat} hand": player.hand, f"seat {seat} up": player.up, f"seat {seat} down": down}
    return parts | {key: getattr(position, key) for key in ("stock", "burnt", "out", "over", "turn", "phase", "chaser")}


def miscounted(position: Position) -> list[str]:
    """The cards that are missing or doubled, in words."""
    held = (card for player in position.players for card in cards_of(player))
    times = Counter([*held, *position.stock, *position.pile, *position.burnt])
    return [
        f"{card} {counted(times[card], 'time')}" if times[card] else f"no {card}" for card in PACK if times[card] != 1
    ]


def deal_faults(rules: Rules, players: int, got: Data) -> list[Difference]:
    """A deal is judged by its shape and by who starts."""
    position = unchecked(got)
    if len(position.players) != players:
        return [Difference(part="seats", expected=str(players), got=str(len(position.players)), rule="deck.players")]
    if wrong := miscounted(position):
        return [Difference(part="cards", expected="each of the 52 once", got=", ".join(wrong[:6]), rule="deck.cards")]
    return [*_misshapen(position)] or [each for each in _misstarted(rules, position) if each.part not in _unsent(got)]


def _misshapen(position: Position) -> Iterator[Difference]:
    got: dict[str, object] = {
        "pile": position.pile,
        "burnt": position.burnt,
        "out": position.out,
        "over": position.over,
    }
    right: dict[str, object] = {"pile": (), "burnt": (), "out": (), "over": False}
    for seat, player in enumerate(position.players):
        for place, cards in (("hand", player.hand), ("up", player.up), ("down", player.down)):
            gaps = " and a used slot" * (None in cards)
            got[f"seat {seat} {place}"] = counted(sum(map(bool, cards)), "card") + gaps
            right[f"seat {seat} {place}"] = counted(DEALT, "card")
    return (replace(each, rule="setup.deal") for each in differing(right, got))


def _misstarted(rules: Rules, position: Position) -> Iterator[Difference]:
    right = rules.swap.opening(position.with_turn(starter(position.players)))
    keys = ("phase", "turn", "chaser")
    rule = "setup.start" if right.phase == position.phase == "play" else "setup.swap"
    wrong = differing(*({key: getattr(each, key) for key in keys} for each in (right, position)))
    return (replace(each, rule=rule) for each in wrong)
