"""What holds of every position and every move of Ligretto. docs/theorems.md argues each."""

from itertools import chain

from ligretto_spec.spec.core.cards import Card, same_cards
from ligretto_spec.spec.core.rulings import Ruling

from .moves import Move, Play, Race, Remedy
from .position import Position
from .rules import Rules
from .scoring import scores, winners

_MISPLAYS = ("needs-one", "pile-complete", "wrong-colour", "wrong-number")


def cards_are_conserved(rules: Rules, position: Position) -> bool:
    """Each player's cards, wherever they lie, are exactly one deck. Rules: deck.cards."""
    return all(same_cards(cards, rules.deck.cards) for cards in cards_by_owner(position))


def piles_ascend_in_one_colour(rules: Rules, position: Position) -> bool:
    """Each centre pile has one colour, and counts up from its 1 without a gap.

    Rules: centre.opens-with-one, centre.same-colour, centre.ascending.
    """
    for pile in position.centre:
        colours = {each.card.suit for each in pile}
        numbers = [rules.deck.number.get(each.card) for each in pile]
        if len(colours) != 1 or numbers != list(range(1, len(pile) + 1)):
            return False
    return True


def scores_are_bounded(rules: Rules, position: Position) -> bool:
    """Before fines, no score is beyond what a whole deck can earn or cost. Rules: score.round."""
    least, most = score_bounds(rules)
    points = zip(scores(rules, position), position.players, strict=True)
    return all(least <= score + player.fines <= most for score, player in points)


def winners_are_seats(rules: Rules, position: Position) -> bool:
    """The winners of a match of this one round, if it has any, are seats of the table, in order. Rules: match.win."""
    won = winners(rules, [scores(rules, position)])
    return won == tuple(seat for seat in range(len(position.players)) if seat in won)


def only_misplays_are_penalised(rules: Rules, before: Position, move: Move, ruling: Ruling[Position]) -> bool:
    """A refusal that is not a misplay leaves the position as it was. Rules: misplay.penalty, build.no-penalty."""
    return ruling.legal or ruling.code in _MISPLAYS or ruling.position == before


def centre_only_grows(rules: Rules, before: Position, move: Move, ruling: Ruling[Position]) -> bool:
    """Every centre card stays where it is, and the centre gains one card for each play that lands.

    Rules: centre.shared, centre.complete.
    """
    old, new = before.centre, ruling.position.centre
    landed = sum(outcome.legal for _, outcome in _plays(move, ruling))
    if new == old:
        return landed == 0
    by_bottom = {pile[:1]: pile for pile in new}
    all_stay = all(by_bottom.get(pile[:1], ())[: len(pile)] == pile for pile in old)
    return all_stay and sum(map(len, new)) == sum(map(len, old)) + landed


def other_seats_are_untouched(rules: Rules, before: Position, move: Move, ruling: Ruling[Position]) -> bool:
    """One player's move changes no other player's cards. Rules: play.sources."""
    if isinstance(move, Race | Remedy):
        return True
    old, new, seat = before.players, ruling.position.players, move.player
    return new[:seat] == old[:seat] and new[seat + 1 :] == old[seat + 1 :]


def only_a_penalty_grows_a_stack(rules: Rules, before: Position, move: Move, ruling: Ruling[Position]) -> bool:
    """A stack grows only by its owner's misplayed card, where the penalty puts it there. Rules: misplay.penalty."""
    for seat, player in enumerate(ruling.position.players):
        stack = before.players[seat].stack
        if len(player.stack) > len(stack):
            card = player.stack[0]
            misplays = [(play.player, play.card) for play, outcome in _plays(move, ruling) if outcome.code in _MISPLAYS]
            if (seat, card) not in misplays or player.stack != (card, *stack):
                return False
            if card not in rules.misplay.penalise(before, seat, card).players[seat].stack:
                return False
    return True


def cards_by_owner(position: Position) -> list[list[Card]]:
    """Each seat's cards, including those that it has played to the centre."""
    cards = [[*each.stack, *chain(*each.row), *each.hand, *each.discard] for each in position.players]
    for played in chain(*position.centre):
        if played.owner < len(cards):
            cards[played.owner].append(played.card)
    return cards


def score_bounds(rules: Rules) -> tuple[int, int]:
    """The lowest and the highest score that a valid position can give, before fines."""
    worth, cards, suits = rules.scoring, len(rules.deck.cards), len(rules.deck.suits)
    least, most = (
        cards * pick(0, worth.centre, worth.stack) + suits * pick(0, worth.ten) + pick(0, worth.out)
        for pick in (min, max)
    )
    return least, most


def _plays(move: Move, ruling: Ruling[Position]) -> list[tuple[Play, Ruling[Position]]]:
    """Each card that a move sends to the centre, with its own ruling."""
    if isinstance(move, Race):
        return list(zip(move.plays, ruling.plays, strict=True)) if ruling.plays else []
    return [(move, ruling)] if isinstance(move, Play) else []
