"""How questions about Stress are made, compared, shrunk and blamed."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.stress.moves import Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import SLOTS
from ligretto_spec.spec.stress.play import in_play
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.conformance import Ask, Conformance, Difference, Trial
from ligretto_spec.support.requests import about, before_each, read_question, without_new
from ligretto_spec.support.stress import corners

from ..game import GAME
from . import blame, compare, matches, shrink
from .scenarios import SCENARIOS


class StressConformance(Conformance[Rules]):
    """Programs shuffle for themselves, so a move that shuffles is a question's last."""

    scenarios = SCENARIOS
    op_rules: ClassVar[Mapping[str, Sequence[str]]] = {
        "fits": ("stress.adjacent",),
        "deal": ("stress.deal", "stress.deck"),
        "legal": ("stress.no-turns",),
        "stuck": ("stress.stuck",),
        "score": ("stress.score",),
        "winners": ("stress.score",),
    }
    chance_codes = ("bad-shuffle",)

    def differences(self, trial: Trial[Rules], got: Data) -> list[Difference]:
        return compare.differences(trial, got)

    def deal_faults(self, rules: Rules, players: int, got: Data) -> list[Difference]:
        return list(compare.deal_faults(rules, got))

    def simpler(self, rules: Rules, request: Data) -> Iterator[Data]:
        # Smaller piles can leave their taker without a hand, and so draw the blame to another rule.
        if "position" in request:
            yield from without_new("stress.lone", GAME, rules, request, shrink.simpler(rules, request))

    def suspects(self, trial: Trial[Rules], got: Data | None, wrong: Sequence[Difference]) -> Sequence[str]:
        before, move = before_each(GAME, trial.rules, trial.request)[-1]
        right = compare.as_given(trial.expected["position"])
        return list(dict.fromkeys(blame.suspects(before, move, trial.rulings[-1], right, _usable(got))))

    def blame(self, trial: Trial[Rules]) -> Sequence[str]:
        if trial.request["op"] != "stuck":
            return super().blame(trial)
        return ["stress.stuck", *blame.FITS]

    def is_possible(self, rules: Rules, position: Data) -> bool:
        rows = [player["row"] for player in position["players"]]
        if not corners.piles_up(rules) and any(len(pile) > 1 for row in rows for pile in row):
            return False
        ranks = [[pile[-1][1:] for pile in row if pile] for row in rows]
        return corners.keeps_pairs_apart(rules) or all(len(set(each)) == len(each) for each in ranks)

    def unfair(self, trial: Trial[Rules]) -> str | None:
        rounds = trial.request.get("rounds", ())
        if not (matches.is_real(rounds) or (trial.wary and matches.is_pointless(rounds))):
            return "no round of Stress has those scores"
        if any(compare.shuffles(trial.rules, ruling) for ruling in trial.rulings[:-1]):
            return "programs shuffle for themselves, so no move can follow a shuffle"
        asks_for_a_stalemate = any(move["do"] == "stalemate" for move in trial.request.get("moves", ()))
        if "wrong-number" in trial.hello.lacks and (asks_for_a_stalemate or trial.request["op"] == "stuck"):
            return 'the program lacks "wrong-number"'
        if "too-late" in trial.hello.lacks and any("stress.too-late" in ruling["steps"] for ruling in trial.rulings):
            return 'the program lacks "too-late"'
        return None

    def is_foreign(self, trial: Trial[Rules]) -> bool:
        merges = any(move["do"] == "merge" for move in trial.request.get("moves", ()))
        return merges and not trial.rules.pairs.allows_merging()

    def hinted(self, rules: Rules, request: Data) -> Data:
        if not any("card" in move for move in request.get("moves", ())):
            return request
        met = zip(request["moves"], before_each(GAME, rules, request), strict=True)
        return {**request, "moves": [{**data, **_hints(position, move)} for data, (position, move) in met]}

    def move_key(self, trial: Trial[Rules], move: Data) -> Hashable:
        return tuple(move.get(key) for key in ("do", "player", "card", "onto", "slot"))

    def components(self, trial: Trial[Rules]) -> Iterable[tuple[Data, Sequence[str]]]:
        if trial.request["op"] not in ("play", "stuck"):
            return
        position, moves = read_question(GAME, trial.rules, trial.request)
        if len(moves) > 1 or not all(isinstance(move, Play | Remedy) for move in moves):
            return
        plays = [move for move in moves if isinstance(move, Play)]
        cards = [play.card for play in plays] or [card for player in position.players for card in in_play(player)]
        for top in [*(play.onto for play in plays), *(pile[-1] for pile in position.centre)]:
            yield from (({"op": "fits", "card": str(card), "top": str(top)}, blame.FITS) for card in cards)
        if moves and not plays:
            yield about(GAME, "stuck", position), ("stress.stuck",)

    def measure(self, rules: Rules, option: str, ask: Ask) -> Iterable[Policy]:
        return matches.measure(ask) if option == "win" else ()

    def covers(self, trial: Trial[Rules]) -> Iterable[str]:
        landed = any(ruling["legal"] and "stress.adjacent" in ruling["steps"] for ruling in trial.rulings)
        return ("stress.deck", "stress.no-turns") if landed else ()


def _usable(got: Data | None) -> Position | None:
    """A program's position, if it has cards in the right places."""
    with suppress(InvalidInput):
        if got and [len(got["centre"]), *(len(player["row"]) for player in got["players"])] == [2, SLOTS, SLOTS]:
            return compare.as_given(got)
    return None


def _hints(position: Position, move: Move) -> Data:
    """Where the card lies, if it is the player's own, and which pile is meant."""
    if not isinstance(move, Play | Merge):
        return {}
    player = position.players[move.player]
    hints: Data = {"from": "hand"} if move.card in player.hand else {}
    for slot in (slot for slot, pile in enumerate(player.row) if move.card in pile):
        hints |= {"from": "row", "from_slot": slot}
    if isinstance(move, Play):
        for side in (side for side, pile in enumerate(position.centre) if move.onto in pile):
            hints["pile"] = side
    return hints


CONFORMANCE = StressConformance()
