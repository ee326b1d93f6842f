"""A card to the centre."""

from functools import cache

from ligretto_spec.spec.core.cards import Card, Owned, owned, replaced
from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .centre import misfit, openings, pile_with
from .moves import Play
from .position import Player, Position
from .rules import Rules
from .rulings import Ruling, allowed, refused
from .stack import settle


def playable(rules: Rules, player: Player) -> list[Card]:
    """The cards that a player may send to the centre. Rules: play.sources, play.from-stack, row.top-only."""
    cards = []
    for pile in player.row:
        if pile:
            cards.append(pile[-1])
    if player.stack and rules.stack_play.allows(rules.deck.number[player.stack[-1]]):
        cards.append(player.stack[-1])
    if player.discard:
        cards.append(player.discard[-1])
    return cards


def legal_plays(rules: Rules, position: Position, seat: int) -> tuple[Play, ...]:
    """One play for each card in play and each top that takes it."""
    wanted = openings(rules.deck, position.centre)
    plays = []
    for card in playable(rules, position.players[seat]):
        if card in wanted:
            for top in wanted[card]:
                plays.append(_play(seat, card, top))
    return tuple(plays)


@cache  # the same few plays are listed again and again
def _play(seat: int, card: Card, top: Owned | None) -> Play:
    return Play(player=seat, card=card, onto=top)


def play_refusal(rules: Rules, position: Position, play: Play) -> Refusal | None:
    """Say why a card does not land on the pile that it was meant for. Rules: collision.too-late."""
    player = position.players[play.player]
    if play.card not in playable(rules, player):
        return refusals.NOT_FROM_STACK if play.card in player.stack[-1:] else refusals.NOT_AVAILABLE
    if play.onto is None:
        return misfit(rules.deck, play.card, None)
    top = present_top(position, play.onto)
    if top is None:
        return refusals.NO_SUCH_PILE
    refusal = misfit(rules.deck, play.card, top.card)
    if refusal and not misfit(rules.deck, play.card, play.onto.card):
        return refusals.TOO_LATE
    return refusal


def present_top(position: Position, seen: Owned) -> Owned | None:
    """The top of the pile that holds the card which a player saw."""
    index = pile_with(position.centre, seen)
    return None if index is None else position.centre[index][-1]


def judge_play(rules: Rules, position: Position, play: Play, late: Refusal = refusals.TOO_LATE) -> Ruling:
    """Land the card, send it back, or penalise it. `late` is the refusal for a card that was beaten to its pile."""
    refusal = play_refusal(rules, position, play)
    if refusal is None:
        return _land(rules, position, play, play.onto, ())
    if refusal in refusals.MISPLAYS:
        return _penalise(rules, position, play, refusal)
    if refusal != refusals.TOO_LATE:
        return refused(position, refusal)
    other = _other_pile(rules, position, play.card)
    return _land(rules, position, play, other, (late.rule,)) if other else refused(position, late)


def _other_pile(rules: Rules, position: Position, card: Card) -> Owned | None:
    """Under `reroute`, the top with the lowest seat that takes a late card. Rules: collision.too-late."""
    if not rules.collision.reroute:
        return None
    tops = [top for top in openings(rules.deck, position.centre).get(card, ()) if top]
    return min(tops, key=lambda top: top.owner, default=None)


def _land(rules: Rules, position: Position, play: Play, onto: Owned | None, steps: Steps) -> Ruling:
    """Move the card to the centre, which also ends single flips."""
    player, card = position.players[play.player], owned(play.card, play.player)
    if play.card in player.stack[-1:]:
        steps += ("play.from-stack",)
    index = None if onto is None else pile_with(position.centre, onto)
    if index is None:
        centre = (*position.centre, (card,))
        steps += ("centre.opens-with-one",)
    else:
        centre = replaced(position.centre, index, (*position.centre[index], card))
        steps += ("centre.ascending",)
        if rules.deck.number[play.card] == rules.deck.ranks:
            steps += ("centre.complete",)
    if position.singles:
        steps += ("stalemate.remedy",)
    players = replaced(position.players, play.player, player.without(play.card))
    after, more = settle(rules, Position(players=players, centre=centre), play.player)
    return allowed(after, steps + more)


def _penalise(rules: Rules, position: Position, play: Play, refusal: Refusal) -> Ruling:
    """Refuse the card, and apply the penalty for a misplay. Rules: misplay.penalty."""
    after = rules.misplay.penalise(position, play.player, play.card)
    more: Steps = ()
    if not after.over and rules.misplay.moved_cards(position.players[play.player], after.players[play.player]):
        after, more = settle(rules, after, play.player)
    return refused(after, refusal, ("misplay.penalty", *more))
