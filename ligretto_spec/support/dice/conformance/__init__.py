"""How questions about Ligretto Dice are made, compared, shrunk and blamed."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.dice.board import fitting
from ligretto_spec.spec.dice.deal import drawn
from ligretto_spec.spec.dice.die import die_of
from ligretto_spec.spec.dice.moves import Play, Roll
from ligretto_spec.spec.dice.policies import AnyTime
from ligretto_spec.spec.dice.rules import Rules
from ligretto_spec.support.conformance import Conformance, Difference, Trial
from ligretto_spec.support.requests import before_each, without_new

from ..game import GAME
from . import compare, shrink
from .scenarios import SCENARIOS


class DiceConformance(Conformance[Rules]):
    """Programs roll for themselves, so a roll that counts is a question's last move."""

    scenarios = SCENARIOS
    op_rules: ClassVar[Mapping[str, Sequence[str]]] = {
        "fits": ("dice.ascending",),
        "deal": ("dice.draw", "dice.set"),
        "legal": ("dice.no-turns",),
        "stuck": ("dice.roll-all",),
        "score": ("dice.score",),
        "winners": ("dice.match",),
    }
    chance_codes = ("bad-roll",)

    def differences(self, trial: Trial[Rules], got: Data) -> list[Difference]:
        return compare.differences(trial, got)

    def deal_faults(self, rules: Rules, players: int, got: Data) -> list[Difference]:
        return list(compare.deal_faults(players, got))

    def simpler(self, rules: Rules, request: Data) -> Iterator[Data]:
        # Fewer dice can make a play the last one, or make a rolled die fit, and so draw the blame to another rule.
        if "position" in request:
            plainer = without_new("dice.end", GAME, rules, request, shrink.simpler(rules, request))
            may_fit = _rolls_past_a_fit(rules, request)
            yield from (each for each in plainer if may_fit or not _rolls_past_a_fit(rules, each))

    def suspects(self, trial: Trial[Rules], got: Data | None, wrong: Sequence[Difference]) -> Sequence[str]:
        move, ruling = trial.request["moves"][-1], trial.expected["rulings"][-1]
        if not ruling["legal"]:
            return _of_a_refusal(trial.request["position"], move, ruling, got, wrong)
        if move["do"] == "roll":
            return _of_a_roll(trial, got, wrong)
        if wrong and all(each.part in ("over", "caller") for each in wrong):
            return ["dice.end"]
        return list(dict.fromkeys([*reversed(ruling["steps"]), *_FITS * (move["do"] == "play")]))

    def is_possible(self, rules: Rules, position: Data) -> bool:
        hands = [player["dice"] for player in position["players"]]
        unrolled = [dice for dice in hands if dice and len(dice[0]) == 1]
        out = [seat for seat, dice in enumerate(hands) if not dice and seat != position.get("caller")]
        return all(len(dice) == drawn(len(hands)) for dice in unrolled) and (rules.ending.needs_call() or not out)

    def unfair(self, trial: Trial[Rules]) -> str | None:
        moves = list(zip(trial.request.get("moves", ()), trial.rulings, strict=True))
        if any(move["do"] == "roll" and ruling["legal"] for move, ruling in moves[:-1]):
            return "programs roll for themselves, so no move can follow a roll"
        if any(move["do"] == "play" and len(move["die"]) == 1 for move, _ in moves):
            return "a program need not be able to name a die that has no number"
        return None

    def is_foreign(self, trial: Trial[Rules]) -> bool:
        calls = any(move["do"] == "call" for move in trial.request.get("moves", ()))
        return calls and not trial.rules.ending.needs_call()

    def move_key(self, trial: Trial[Rules], move: Data) -> Hashable:
        return move["do"], move["player"], move.get("die")

    def components(self, trial: Trial[Rules]) -> Iterable[tuple[Data, Sequence[str]]]:
        for position, move in before_each(GAME, trial.rules, trial.request) if "moves" in trial.request else ():
            if isinstance(move, Play) and move.die in position.players[move.player].dice:
                last = position.board[move.die.colour]
                top = str(die_of(move.die.colour, last)) if last else None
                yield {"op": "fits", "card": str(move.die), "top": top}, _FITS

    def covers(self, trial: Trial[Rules]) -> Iterable[str]:
        return ("dice.set", "dice.no-turns") if any(ruling["legal"] for ruling in trial.rulings) else ()


_FITS = ("dice.ascending", "dice.first-stays")


def _rolls_past_a_fit(rules: Rules, request: Data) -> bool:
    steps = before_each(GAME, rules, request) if "moves" in request else ()
    return any(isinstance(move, Roll) and fitting(position, move.player) for position, move in steps)


def _of_a_roll(trial: Trial[Rules], got: Data | None, wrong: Sequence[Difference]) -> list[str]:
    if not (got and all(each.expected == compare.NEW_NUMBERS or each.part.startswith("ruling") for each in wrong)):
        return ["dice.roll-all"]
    # The dice lie as they did. That is a refusal only where a die that fits could be the reason.
    if _rolls_past_a_fit(trial.rules, trial.request) or not isinstance(trial.rules.roll, AnyTime):
        return ["dice.no-turns", "dice.roll-all", *_FITS]
    return ["dice.roll-all", *_FITS]


def _of_a_refusal(before: Data, move: Data, ruling: Data, got: Data | None, wrong: Sequence[Difference]) -> list[str]:
    if ruling["code"] == "must-play":
        return [ruling["rule"], *_FITS]
    kept_off = got is not None and got["board"] == before["board"]
    if not ("dice.misplay" in ruling["steps"] and kept_off and any("dice" in each.part for each in wrong)):
        return [ruling["rule"]]
    # A die that is laid on the line's last one also leaves its hand, and the board as it was.
    shares_the_space = int(move["die"][1:]) == before["board"][move["die"][0]]
    return [ruling["rule"], "dice.misplay"] if shares_the_space else ["dice.misplay"]


CONFORMANCE = DiceConformance()
