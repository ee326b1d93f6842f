"""What a report says of live games."""

from collections.abc import Iterator
from dataclasses import replace

from ligretto_spec.conformance.blame import Fault
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.live.games import LiveQuestion, was_error
from ligretto_spec.conformance.live.replay import SavedGame, replayed
from ligretto_spec.conformance.pool import Pool

from .failure import Failure
from .results import Results


def with_game(pool: Pool, judge: Judge, fault: Fault, failure: Failure, *, trying: bool) -> Failure:
    """A failure with the game that leads to it, if it needs one. With `trying`, that game is played again."""
    question, reply = fault.outcome.seen.question, fault.outcome.seen.reply
    if not isinstance(question, LiveQuestion):
        sent = pool.client.as_sent(dict(failure.request))
        return replace(failure, game=(sent,)) if sent["op"] == "start" else failure
    if was_error(reply):
        differences = (*failure.differences[:1], ("answer", "an answer", reply.what))
        failure = replace(failure, got={"error": reply.what, "stderr": reply.log}, differences=differences)
    elif question.moves and was_error(earlier := question.transcript.exchanges[question.number - 1].reply):
        said = "answer", "no error", f"the move before it may be at fault, as it got {earlier.what}"
        failure = replace(failure, differences=(*failure.differences[:3], said, *failure.differences[3:]))
    # A second silence would cost another timeout.
    is_tried = trying and question.position is not None and reply.trouble != "silence"
    replays = not is_tried or bool(replayed(pool.client, judge, SavedGame(question.requests, question)))
    return replace(failure, game=tuple(question.requests), replays=replays)


def notes(results: Results) -> Iterator[str]:
    """An error can be a crash as well as a refusal, so the program's author is told."""
    errors = (each.seen.reply for each, _ in results.right if each.seen.question.is_live)
    if error := next(filter(was_error, errors), None):
        yield f"In live games, errors in answer to illegal moves were taken as refusals. The first was {error.what}."
