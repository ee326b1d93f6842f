"""Play a saved game again, up to the answer that was wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from ligretto_spec.conformance.clients.client import Client
from ligretto_spec.conformance.judge import Judge, Observation
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import read_move
from ligretto_spec.support.questions import Question, playing

from .games import LiveQuestion, Transcript, as_position, exchanged


class SavedGame(NamedTuple):
    """A `start` and the moves after it, and the question that the last answer is judged by."""

    requests: Sequence[Data]
    question: Question


def replayed(client: Client, judge: Judge, game: SavedGame) -> Observation | None:
    """The last answer, or `None` if the game no longer leads to the position in question."""
    asked, transcript = game.question, Transcript(Question("deal"))
    exchanges = transcript.exchanges
    for request in game.requests:
        last = exchanges[-1].reply if exchanges else None
        if last and as_position(last).trouble:
            return None
        sent = playing(None, read_move(judge.game, judge.rules, request["move"])) if last else transcript.deal
        exchanges.append(exchanged(client, judge.rules, sent, request, last))
    own = {name: getattr(asked, name) for name in ("op", "position", "moves", "players", "seed", "rounds")}
    question = LiveQuestion(**own, transcript=transcript, number=len(exchanges) - 1)
    if not question.is_faithful(judge):
        return None
    reply = exchanges[-1].scores if question.op == "score" else exchanges[-1].reply
    return Observation(question, reply) if reply else None
