"""One reducer for all games: drop a move, drop a seat, forget a card, and then whatever steps the game adds."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from itertools import islice
from random import Random
from typing import Any

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.places import Pieces, Place, Places, places_of, value_at, with_value
from ligretto_spec.support.questions import Question, playing, score_sheet, steps_of

from . import matches

_MOST_TRIES = 200
_PLAINEST_FIRST = ("deal", "stuck", "play", "fits", "score", "winners", "legal")


def size(question: Question) -> tuple[int, ...]:
    """Smaller for a question that is easier to take in."""
    cards = sum(len(getattr(move, "plays", ())) + len(getattr(move, "cards", ())) for move in question.moves)
    shared = sum(map(len, getattr(question.position, "centre", ())))
    numbers = sum(abs(score) for scores in question.rounds for score in scores)
    op, moves = _PLAINEST_FIRST.index(question.op), max(1, len(question.moves))
    return moves, op, question.table_size, cards, shared, len(question.rounds), numbers


def shrink(rules: RuleSet, question: Question, shows: Callable[[Question], bool]) -> Question:
    """The last of ever simpler valid questions for which `shows` held."""
    game, seen = registry.game_of(rules), {question}
    skip, improved = 0, False
    while len(seen) < _MOST_TRIES:
        # After a success the search goes on from the same place, as the bolder steps before it have just failed.
        for index, candidate in enumerate(islice(_simpler(game, rules, question), skip, None), start=skip):
            if (valid := _made_valid(game, rules, candidate)) and valid not in seen and len(seen) < _MOST_TRIES:
                seen.add(valid)
                if shows(valid):
                    question, skip, improved = valid, index, True
                    break
        else:
            if not improved:
                break
            skip, improved = 0, False
    return question


def _made_valid(game: AnyGame, rules: RuleSet, question: Question) -> Question | None:
    """The question with a new shuffle if its own no longer has the right cards, or `None` if it is invalid."""
    try:
        if question.position is not None:
            game.check_position(rules, question.position)
        steps = steps_of(game, rules, question.position, question.moves)
    except InvalidInput:
        return None
    if steps and steps[-1].ruling.code in conformance_of(game).chance_codes:
        move = game.shuffled(rules, steps[-1].before, steps[-1].move, Random(0))
        return playing(question.position, *question.moves[:-1], move)
    return question


def _simpler(game: AnyGame, rules: RuleSet, question: Question) -> Iterator[Question]:
    """The boldest first."""
    if question.op == "deal" and question.rounds:
        yield replace(question, rounds=())
        for rounds in matches.simpler(rules, [list(scores) for scores in question.rounds]):
            yield replace(question, players=len(rounds[0]), rounds=tuple(map(tuple, rounds)))
    elif question.rounds:
        # The leader goes to the first seat.
        yield score_sheet(zip(*sorted(zip(*question.rounds, strict=True), key=sum, reverse=True), strict=True))
        yield from map(score_sheet, matches.simpler(rules, [list(scores) for scores in question.rounds]))
    elif question.op == "deal":
        yield from (replace(question, players=players) for players in game.seats(rules) if players < question.players)
    elif question.position is not None:
        places = places_of(game)
        yield from _fewer_moves(game, rules, question)
        yield from _fewer_seats(places, rules, question)
        yield from (replace(question, position=each) for each in _plainer_tables(places, question.position))
        yield from _mover_first(places, question)
        yield from conformance_of(game).plainer(rules, question)


def _fewer_moves(game: AnyGame, rules: RuleSet, question: Question) -> Iterator[Question]:
    """The first moves alone, the last ones from where the first lead, all but a few, or one with fewer cards."""
    moves, steps = question.moves, steps_of(game, rules, question.position, question.moves)
    for count in (count for count in (len(moves) // 2, len(moves) // 8, 2, 1) if 0 < count < len(moves)):
        yield playing(question.position, *moves[:-count])
        yield playing(steps[count].before, *moves[count:])
    for index in range(1, min(len(moves) - 1, 12)):
        yield playing(question.position, *moves[:index], *moves[index + 1 :])
    for name in ("plays", "cards"):
        items = getattr(moves[-1], name, ()) if moves else ()
        for index in range(len(items) if len(items) > 1 else 0):
            fewer = replace(moves[-1], **{name: items[:index] + items[index + 1 :]})
            yield playing(question.position, *moves[:-1], fewer)


def _fewer_seats(places: Places[Any], rules: RuleSet, question: Question) -> Iterator[Question]:
    players = len(question.position.players)
    for gone in reversed(range(players if players > 2 else 0)):
        seats = {old: new for new, old in enumerate(seat for seat in range(players) if seat != gone)}
        with suppress(KeyError, InvalidInput):
            smaller = _reseated(places, replace(question, position=places.vacate(question.position, gone)), seats)
            yield replace(smaller, position=places.refit(rules, smaller.position))


def _reseated(places: Places[Any], question: Question, seats: dict[int, int]) -> Question:
    position, moves = places.renamed((question.position, question.moves), {}, seats)
    return replace(
        question, position=position, moves=moves, player=seats[question.player] if question.op == "legal" else 0
    )


def _plainer_tables(places: Places[Any], position: Any) -> Iterator[Any]:
    """The position with an optional value at its default, or with some cards put away."""
    for seat, holder in ((None, position), *enumerate(position.players)):
        for field in fields(holder):
            if field.name in places.optional and field.default not in (MISSING, getattr(holder, field.name)):
                yield with_value(position, Place(field.name, seat), field.default)
    cluttered = [each for each in places.piles_in(position) if each[0].name in places.clutter and each[2]]
    for cut in (slice(None), slice(-1), slice(-3), slice(-1, None), slice(1), slice(1, 2)):
        for place, index, pile in cluttered:
            if pile[cut]:
                yield _forgotten(places, position, place, index, pile, cut)


def _forgotten(places: Places[Any], position: Any, place: Place, index: int | None, pile: Pieces, cut: slice) -> Any:
    rest = list(pile)
    del rest[cut]
    group = value_at(position, place)
    value = tuple(rest) if index is None else (*group[:index], tuple(rest), *group[index + 1 :])
    return places.put_away(with_value(position, place, value), place.seat, pile[cut])


def _mover_first(places: Places[Any], question: Question) -> Iterator[Question]:
    """The same question with its mover in the first seat."""
    mover = getattr(question.moves[0], "player", 0) if question.moves else question.player
    if mover:
        players = len(question.position.players)
        yield _reseated(places, question, {seat: (seat - mover) % players for seat in range(players)})
