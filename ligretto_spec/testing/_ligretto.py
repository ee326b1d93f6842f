"""Positions and moves of Ligretto. About half of the positions are at or next to a stalemate."""

from collections.abc import Container
from dataclasses import replace
from functools import cache
from itertools import chain

from hypothesis import strategies as st

from ligretto_spec.spec.core.cards import Card, Owned, owned
from ligretto_spec.spec.ligretto.build import build_misfit
from ligretto_spec.spec.ligretto.centre import misfit
from ligretto_spec.spec.ligretto.hand import showable
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.play import playable
from ligretto_spec.spec.ligretto.position import Centre, Player, Position, Row
from ligretto_spec.spec.ligretto.rows import reachable_tops
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.ligretto.possible import Possible, possible

from ._choices import Choose, take

_STYLES = ("any", "any", "any", "exposed", "exposed", "buried", "buried", "hidden", "hidden", "hidden", "dealt")
"""Where the cards that fit lie: anywhere, on show, deep in the stack, or where no flip shows them. Or it is a deal."""


def position(choose: Choose, rules: Rules, players: int) -> Position:
    """A valid position, reachable or not."""
    style = choose.one(_STYLES)
    if style == "dealt":
        return Position(players=tuple(_dealt(choose, rules, players) for _ in range(players)), centre=())
    over, caller, singles = choose.rarely(16), choose.one((None, *range(players))), choose.rarely(8)
    centre = _centre(choose, rules, players)
    played, tops = set(chain(*centre)), [None, *{pile[-1].card: None for pile in centre}]
    wanted = {card for card in rules.deck.cards if not all(misfit(rules.deck, card, top) for top in tops)}
    seats = []
    for seat in range(players):
        cards = [card for card in choose.order(rules.deck.cards) if owned(card, seat) not in played]
        if style != "any":
            cards.sort(key=lambda card: (card in wanted) != (style == "exposed"))
        row = _row(choose, rules, players, cards, gaps=style == "any")
        if style in ("buried", "hidden"):
            seats.append(_blocked(choose, rules, row, cards, wanted, hidden=style == "hidden"))
        else:
            seats.append(_loose(choose, row, cards))
    return Position(players=tuple(seats), centre=centre, over=over, caller=caller if over else None, singles=singles)


def made_possible(rules: Rules, position: Position) -> Position:
    """The position with few cards moved, and without what these rules cannot bring about."""
    can = possible(rules)
    players = (_possible_seat(can, seat, each, seat == position.caller) for seat, each in enumerate(position.players))
    return replace(position, players=tuple(players), singles=position.singles and can.singles)


def _possible_seat(can: Possible, seat: int, player: Player, is_caller: bool) -> Player:
    """The bottom of the hand takes the cards that are too many, and gives those that are missing."""
    most = 0 if is_caller else len(player.stack) if can.grown_stack else can.largest_deal[seat]
    cut = max(0, len(player.stack) - most)
    stack, spare = player.stack[cut:], [*player.stack[:cut], *player.hand, *player.discard]
    if not (stack or is_caller or can.empty_stack):
        stack = take(spare, 1)
    row = tuple(pile or take(spare, 1) for pile in player.row) if stack and not can.gaps else player.row
    in_hand = max(0, len(spare) - len(player.discard))
    hand, discard = tuple(spare[:in_hand]), tuple(spare[in_hand:])
    return Player(stack=stack, row=row, hand=hand, discard=discard, fines=player.fines if can.fines else 0)


def _dealt(choose: Choose, rules: Rules, players: int) -> Player:
    cards = choose.order(rules.deck.cards)
    row = tuple(take(cards, 1) for _ in range(rules.layout.slots(players)))
    return Player(stack=take(cards, rules.layout.stack), row=row, hand=tuple(cards), discard=())


@cache
def _piles(ranks: int) -> st.SearchStrategy[list[tuple[int, int, int]]]:
    """For each pile: which suit, its height, and whether it has a twin. Lone 1s and finished piles are common."""
    heights = st.sampled_from([*range(1, ranks + 1), 1, 1, ranks])
    return st.lists(st.tuples(st.integers(0, 3), heights, st.sampled_from([1, 1, 2])), max_size=24)


def _centre(choose: Choose, rules: Rules, players: int) -> Centre:
    deck, piles = rules.deck, []
    holders = {card: list(range(players)) for card in deck.cards}
    for suit, height, copies in choose.draw(_piles(deck.ranks)):
        cards = [card for card in deck.cards if card.suit == deck.suits[suit]][:height]
        for _ in range(min(copies, len(holders[cards[0]]))):
            picks = zip(cards, choose.indexes(deck.ranks), strict=False)
            piles.append(tuple(owned(card, holders[card].pop(pick % len(holders[card]))) for card, pick in picks))
    return tuple(piles)


def _row(choose: Choose, rules: Rules, players: int, cards: list[Card], *, gaps: bool) -> Row:
    """Take a row from the front of the cards, and build on it where the rules allow."""
    heights = choose.several((1, 1, 2, 3, 0, 0) if gaps else (1, 1, 2, 3), rules.layout.slots(players))
    row = [list(take(cards, min(height, 1))) for height in heights]
    for pile, height in zip(row, heights, strict=True):
        while 0 < len(pile) < height and rules.building.draws_on():
            card = next((card for card in cards if not build_misfit(rules, card, pile[-1])), None)
            if card is None:
                break
            pile.append(card)
            cards.remove(card)
    return tuple(map(tuple, row))


def _loose(choose: Choose, row: Row, cards: list[Card]) -> Player:
    """A seat whose piles are often empty, or nearly so."""
    size, half = len(cards), len(cards) // 2
    stack = take(cards, choose.one((1, 0, 0, 1, 2, 3, 10, half, size)))[::-1]
    discard = take(cards, choose.one((0, 0, 1, half, size, size, max(0, len(cards) - 1), max(0, len(cards) - 2))))[::-1]
    return Player(stack=stack, row=row, hand=tuple(cards), discard=discard, fines=choose.one((0, 0, 0, 2)))


def _blocked(
    choose: Choose, rules: Rules, row: Row, cards: list[Card], wanted: Container[Card], *, hidden: bool
) -> Player:
    """A seat whose useful cards lie deep in the stack or, if `hidden`, where no flip shows them."""
    tops = (reachable_tops(rules, row) or ()) if rules.building.draws_on() else ()
    useful = [card for card in cards if card in wanted or not all(build_misfit(rules, card, top) for top in tops)]
    idle = [card for card in cards if card not in useful]
    top, pool = take(idle, 1), idle + useful if hidden else idle
    split = choose.one((0, 0, 1, 3, len(pool) // 2, len(pool)))
    player = Player(stack=(), row=row, hand=tuple(pool[split:]), discard=tuple(pool[:split]))
    if not hidden:
        return replace(player, stack=(*useful, *top))
    shown = set(showable(rules, player, False))
    swap = dict(zip(sorted(pool, key=lambda card: card not in shown), pool, strict=True))
    hand, discard = ([swap[card] for card in pile] for pile in (player.hand, player.discard))
    while True:
        player = replace(player, hand=tuple(hand), discard=tuple(discard))
        exposed = next((card for card in showable(rules, player, False) if card in useful), None)
        if exposed is None:
            return replace(player, stack=(*player.stack, *top))
        (hand if exposed in hand else discard).remove(exposed)
        player = replace(player, stack=(*player.stack, exposed))


def with_order(choose: Choose, rules: Rules, position: Position, move: Move) -> Move:
    """The move with a drawn shuffle, if it takes one."""
    if isinstance(move, Recycle) and rules.recycle.shuffles:
        return Recycle(player=move.player, hand=tuple(choose.order(position.players[move.player].discard)))
    if isinstance(move, Remedy) and rules.stalemate.shuffles:
        return Remedy(hands=tuple(tuple(choose.order(each.hand + each.discard)) for each in position.players))
    return move


def attempt(choose: Choose, rules: Rules, position: Position) -> Move:
    """Any move, often with a card out of reach, a pile or a slot that is not there, or a bad shuffle."""
    kind = choose.one((Flip, Call, Recycle, Refill, Remedy, Play, Play, Play, Build, Build, Build, Race, Race))
    if kind is Race:
        return race(choose, rules, position)
    if kind is Remedy:
        return Remedy(hands=choose.one((None, (), tuple(each.hand for each in position.players))))
    seats = range(len(position.players))
    without_a_hand = [seat for seat in seats if kind is Recycle and not position.players[seat].hand]
    seat = choose.one([*seats, *without_a_hand, *without_a_hand])
    player = position.players[seat]
    if kind is Play:
        return _play(choose, rules, position, seat)
    if kind is Recycle:
        discard = player.discard
        return Recycle(player=seat, hand=choose.one((None, discard, discard[1:], (*discard[1:], rules.deck.cards[0]))))
    if kind in (Flip, Call):
        return Flip(player=seat) if kind is Flip else Call(player=seat)
    gaps = [slot for slot, pile in enumerate(player.row) if not pile]
    slot = choose.one([*range(len(player.row) + 1), -1, *gaps, *gaps, *gaps])
    if kind is Refill:
        return Refill(player=seat, slot=slot)
    return Build(player=seat, card=_card(choose, rules, player), slot=slot)


def _card(choose: Choose, rules: Rules, player: Player) -> Card:
    """Mostly a card on top of the stack or the discard, or in the row. Otherwise, one just out of reach, or any."""
    tops = [*player.stack[-1:], *player.discard[-1:]]
    near = [*tops, *chain(*player.row), *tops]
    if near and not choose.rarely(4):
        return choose.one(near)
    covered = [*player.stack[-2:-1], *player.discard[-2:-1], *player.hand[-1:]]
    return choose.one(rules.deck.cards if not covered or choose.rarely(2) else covered)


def _play(choose: Choose, rules: Rules, position: Position, seat: int) -> Play:
    aim = choose.one(("new pile", "top", "top", "fitting", "fitting", "anywhere"))
    if aim == "fitting" and (plays := _fitting_plays(rules, position, seat)):
        return choose.one(plays)
    onto: Owned | None = None
    if aim == "anywhere":
        onto = owned(choose.one(rules.deck.cards), choose.one(range(len(position.players))))
    elif aim == "top" and position.centre:
        onto = choose.one(position.centre)[-1]
    return Play(player=seat, card=_card(choose, rules, position.players[seat]), onto=onto)


def _fitting_plays(rules: Rules, position: Position, seat: int) -> list[Play]:
    """Legal plays, and plays that would have been legal before their place was taken."""
    return [
        Play(player=seat, card=card, onto=onto)
        for card in playable(rules, position.players[seat])
        for onto in (*chain(*position.centre), None)
        if not misfit(rules.deck, card, None if onto is None else onto.card)
    ]


def race(choose: Choose, rules: Rules, position: Position) -> Race:
    """Whoever can make the same play as the first racer usually does, so that collisions are common."""
    seats = choose.order(range(len(position.players)))[: choose.one((2, 2, 3, 4))]
    if choose.rarely(8):
        seats.append(seats[0])
    fitting = [_fitting_plays(rules, position, seat) for seat in seats]
    rivals = {(play.card, play.onto) for play in fitting[1] if play.onto}
    contested = [(play.card, play.onto) for play in fitting[0] if (play.card, play.onto) in rivals]
    target, plays = choose.one(contested) if contested else None, []
    for seat, options in zip(seats, fitting, strict=True):
        options = [play for play in options if (play.card, play.onto) == target] or options
        play = choose.one(options) if options and not choose.rarely(5) else _play(choose, rules, position, seat)
        plays.append(replace(play, at=choose.one((None, 1, 1, 2, 2, 3, 3))))
    return Race(plays=tuple(plays))
