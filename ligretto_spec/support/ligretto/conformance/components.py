"""The simple questions on which a hard one rests. If one of them fails too, the two are one bug."""

from collections.abc import Iterator, Sequence
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.ligretto.build import build_refusal
from ligretto_spec.spec.ligretto.hand import showable
from ligretto_spec.spec.ligretto.moves import Flip, Recycle
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge, shuffled
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Trial

from ..game import GAME
from .draft import Draft, Miss, face
from .fairness import plays_in, stages
from .plays import play

_FITTING = ("centre.opens-with-one", "centre.same-colour", "centre.ascending", "centre.complete", "deck.order")
_PLAYING = (*_FITTING, "centre.shared", "play.sources", "play.from-stack", "row.top-only", "play.no-turns")
_BUILDING = ("build.allowed", "build.sources", "build.colour", "build.descending", "build.run", "build.gap")
_FLIPPING = ("hand.flip", "hand.short", "hand.recycle", "stalemate.remedy")
_LONGEST_CYCLE = 24


def components(trial: Trial[Rules]) -> Iterator[tuple[Data, Sequence[str]]]:
    """For a stalemate or a barred flip: flips, and cards to each pile. For a race or a late card: those cards."""
    rules, request = trial.rules, trial.request
    if "position" not in request or request["op"] == "score":
        return
    *_, (data, move) = (
        stages(rules, request) if request["op"] == "play" else [(request["position"], {"do": "stalemate"})]
    )
    position = GAME.wire.read_position(rules, data)
    if move["do"] == "stalemate" or (move["do"] in ("flip", "recycle") and rules.flip.waits()):
        for seat in range(len(position.players)):
            yield from _flips(rules, position, seat)
            yield from _cards_in_reach(rules, position, data, seat)
    tops = [None, *(pile[-1] for pile in data["centre"])]
    for each in (each for each in plays_in(move) if move["do"] == "race" or each["onto"] not in tops):
        for onto in tops:
            yield {"op": "play", "position": data, "moves": [play(each["player"], each["card"], onto)]}, _PLAYING
        for top in (each["onto"] and face(each["onto"]), *(other["card"] for other in plays_in(move))):
            yield {"op": "fits", "card": each["card"], "top": top}, _FITTING


def _flips(rules: Rules, position: Position, seat: int) -> Iterator[tuple[Data, Sequence[str]]]:
    for _ in range(_LONGEST_CYCLE):
        data, moves = GAME.wire.write_position(position), (Flip(player=seat), Recycle(player=seat))
        for each in moves:
            move = shuffled(rules, position, each, Random(0))
            yield {"op": "play", "position": data, "moves": [GAME.wire.write_move(move)]}, _FLIPPING
        rulings = [ruling for each in moves if (ruling := judge(rules, position, each)).legal]
        if not rulings:
            return
        position = rulings[0].position


def _cards_in_reach(rules: Rules, position: Position, data: Data, seat: int) -> Iterator[tuple[Data, Sequence[str]]]:
    """Each card that is or could be in play, to each pile and slot that takes it or nearly does."""
    player, number = position.players[seat], rules.deck.number
    in_view = [*player.stack[-2:], *(card for pile in player.row for card in pile)]
    for card in dict.fromkeys([*in_view, *showable(rules, player, position.singles), *player.hand, *player.discard]):
        draft = Draft(rules, data)
        try:
            if card not in in_view:
                draft.bring(seat, str(card), "discard")
        except Miss:
            continue
        for top in (None, *(pile[-1] for pile in position.centre)):
            near = top is None or top.card.suit == card.suit or number[top.card] + 1 == number[card]
            if near:
                yield draft.play(play(seat, str(card), top and str(top))), _PLAYING
        for slot, pile in enumerate(player.row if rules.building.draws_on() else ()):
            if not build_refusal(rules, player, card, slot) or (pile and abs(number[pile[-1]] - number[card]) <= 2):
                yield draft.play({"do": "build", "player": seat, "card": str(card), "slot": slot}), _BUILDING
