"""A refereed record in words."""

from collections.abc import Iterator

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.writing import write_ruling
from ligretto_spec.render.terminal import coloured, indented, labelled, scene_lines
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.drawing import answer_words, ruling_words, winner_words
from ligretto_spec.support.view import view_of

from .replay import BEATEN, PlayedRound, Replay, is_fault


def replay_lines(result: Replay, every_move: bool = False) -> Iterator[Text]:
    """The report. Of the legal moves it shows only races and each round's last, unless asked for all."""
    rules, after_win = result.rules, set(result.after_win)
    for index, each in enumerate(result._rounds):
        size = f"{counted(len(each.first.players), 'player')}, {counted(len(each.moves), 'move')}"
        yield coloured(f"Round {index + 1}: {size}", "bold")
        yield from (indented([line])[0] if line else line for line in _round_lines(rules, each, every_move))
        if index in after_win:
            yield from indented([labelled("EXTRA", f"round {index + 1} was played after the match was won")])
        yield coloured("")
    faults = sum(is_fault(ruling) for rulings in result.rulings for ruling in rulings)
    moves = f"{counted(faults, 'illegal move')} of {sum(map(len, result.rulings))}" if faults else "Every move is legal"
    extra = f"; {counted(len(after_win), 'round')} played after that" if after_win else ""
    yield coloured(f"{moves}; {winner_words(result.winners)}{extra}.", "bold")


def _round_lines(rules: RuleSet, played: PlayedRound, every_move: bool) -> Iterator[Text]:
    view = view_of(registry.game_of(rules))
    if played.moves:
        yield from scene_lines(view.scene(rules, played.first))
        yield coloured("")
        for number, (move, ruling) in enumerate(zip(played.moves, played.rulings, strict=True), start=1):
            if every_move or not ruling.legal or ruling.plays is not None or number == len(played.moves):
                yield from _move_lines(number, view.describe(move), ruling)
        yield coloured("")
    yield from scene_lines(view.scene(rules, played.last))
    if played.scores:
        yield labelled("scores", answer_words(rules, {"scores": played.scores}))
    if not played.last.over:
        yield labelled("note", "the round is unfinished, and does not count towards a match")
    elif played.outcome is not None:
        yield labelled("result", answer_words(rules, played.outcome))


def _move_lines(number: int, words: str, ruling: Ruling[None]) -> Iterator[Text]:
    yield labelled(f"move {number}", words)
    if ruling.plays:
        yield labelled("", ruling_words(write_ruling(ruling)))
    rulings: list[Ruling[None]] = [ruling, *(ruling.plays or ())]
    for refused in (each for each in rulings if not each.legal):
        why = f"{refused.rule} ({refused.code}): {refused.message}"
        beaten = refused is not ruling and refused.code in BEATEN
        yield labelled("", coloured(why) if beaten else Text.assemble(("ILLEGAL ", "bold red"), coloured(why)))
