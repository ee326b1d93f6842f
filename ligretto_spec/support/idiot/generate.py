"""The questions about Idiot: every kind of move at every stage of a game, and some rare cases by hand."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from ligretto_spec.spec.core.cards import SUITS, Card
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import DEALT, PACK, RANK, RANKS, Rank
from ligretto_spec.spec.idiot.pile import misfit
from ligretto_spec.spec.idiot.position import Position, cards_of, in_play
from ligretto_spec.spec.idiot.referee import candidates, judge, legal_moves
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.idiot import corners
from ligretto_spec.support.questions import Miss, Question, Scenario, playing

from .corners import Stage, table
from .places import PLACES

Maker: TypeAlias = Callable[[Rules, Random, int], Question]
_PLAIN = (None, "skip")
"""The effects of the cards that fit by their rank alone."""


def exchanged(position: Position, one: Card, other: Card) -> Position:
    """The table after two cards have changed places."""
    return PLACES.renamed(position, {one: other, other: one})


def _rank(rules: Rules, rng: Random) -> Rank:
    """Any rank, but often a special one, or one at an end of the order."""
    effects = rules.effects
    edges: list[Rank] = [*effects.reset, *effects.burn, *effects.lower, *effects.skip, *effects.see_through]
    edges += ["2", "3", "K", "A"]
    return rng.choice(edges if rng.random() < 0.35 else RANKS)


def _pair(rules: Rules, rng: Random) -> tuple[Card, Card]:
    """A card and a top, often of equal or neighbouring ranks."""
    rank = _rank(rules, rng)
    near = RANKS[(RANKS.index(rank) + rng.choice((-2, -1, 0, 1, 2))) % len(RANKS)]
    one, other = rng.sample(SUITS, 2)
    if rules.effects.lower and rng.random() < 0.15:
        # Only a higher card tells such a top from one that resets, and there may be just one that is plain.
        top = rng.choice(rules.effects.lower)
        if plain := [each for each in RANKS[RANKS.index(top) :] if rules.effects.of(Card(one + each)) in _PLAIN]:
            return Card(one + rng.choice(plain)), Card(other + top)
    return Card(one + rank), Card(other + (near if rng.random() < 0.3 else _rank(rules, rng)))


def _fits(rules: Rules, rng: Random, players: int) -> Question:
    card, top = _pair(rules, rng)
    empty = rng.random() < 0.06 or rules.effects.of(top) == "burn"
    return Question("fits", card=card, top=None if empty else top)


def _mover(position: Position) -> int:
    return position.turn or 0


def _next_card(position: Position, rng: Random) -> Card:
    """A card that the seat to move could try next."""
    player = position.players[_mover(position)]
    return rng.choice(in_play(player) or cards_of(player))


def _trying(position: Position, card: Card) -> Move:
    """The move that puts a card of the mover's, or the stock's top, on the pile."""
    seat = _mover(position)
    down = position.players[seat].down
    if card in down:
        return Blind(player=seat, slot=down.index(card))
    return Chance(player=seat) if card in position.stock else Play(player=seat, cards=(card,))


def _one_card(rules: Rules, rng: Random, players: int) -> Question:
    """Any rank on any other, from the hand, face up or face down."""
    position = table(rules, players, rng, rng.choice(("stock", "hand", "hand", "up", "down", "last")))
    card, top = _pair(rules, rng)
    position = exchanged(position, _next_card(position, rng), card)
    if position.pile:
        position = exchanged(position, position.pile[-1], top)
    return playing(position, *[_trying(position, card)])


def _covered(rules: Rules, rng: Random, players: int) -> Question:
    """A card for a pile whose top lies under one or two cards that are see-through, or that a program may think so."""
    position = table(rules, players, rng, rng.choice(("stock", "hand", "hand", "up", "down")))
    card, top = _pair(rules, rng)
    ranks = (*rules.effects.see_through * 3, *rules.effects.reset, _rank(rules, rng))
    covers = [each for each in PACK if each not in (card, top) for rank in ranks if RANK[each] == rank]
    pile = dict.fromkeys([top, *rng.choices(covers, k=rng.choice((1, 1, 2)))])
    position = corners.with_pile(exchanged(position, _next_card(position, rng), card), tuple(pile))
    if rng.random() < 0.15:
        return playing(_made_stuck(rules, position, rng), PickUp(player=_mover(position)))
    return playing(position, _trying(position, card))


def _skips(rules: Rules, rng: Random, players: int) -> Question:
    """Equal cards that skip, or that a program may let skip, on an empty pile. They may be the mover's last."""
    position = corners.without_pile(table(rules, players, rng, rng.choice(("stock", "hand", "up", "down", "last"))))
    seat, rank = _mover(position), rng.choice((*rules.effects.skip * 3, rng.choice(RANKS)))
    laid = [Card(suit + rank) for suit in rng.sample(SUITS, rng.choice((1, 1, 2, 2, 3)))]
    if not (room := len(in_play(position.players[seat]))):
        position = exchanged(position, _next_card(position, rng), laid[0])
        return playing(position, _trying(position, laid[0]))
    return playing(_holding(position, laid[:room]), Play(player=seat, cards=tuple(laid[:room])))


def _holding(position: Position, cards: Sequence[Card]) -> Position:
    """The table with these cards among the mover's cards in play, as far as there is room."""
    for card in cards:
        held = in_play(position.players[_mover(position)])
        if card not in held and (spare := [each for each in held if each not in cards]):
            position = exchanged(position, spare[0], card)
    return position


def _legal_move(rules: Rules, position: Position, rng: Random) -> Move | None:
    """A kind first, then a move; of plays, often the longest, and in any order."""
    seats = [seat for seat in (position.turn, position.chaser) if seat is not None]
    moves = legal_moves(rules, position, rng.choice(seats)) if seats else ()
    if not moves:
        return None
    do = rng.choice([*(move.do for move in moves), *dict.fromkeys(move.do for move in moves)])
    move = rng.choice([move for move in moves if move.do == do])
    if not isinstance(move, Play):
        return move
    equal = [card for card in in_play(position.players[move.player]) if card.rank == move.cards[0].rank]
    cards = equal if rng.random() < 0.4 else move.cards
    return Play(player=move.player, cards=tuple(rng.sample(cards, len(cards))))


def _blunder(position: Position, rng: Random) -> Move:
    seat = rng.choice([_mover(position)] * 3 + [rng.randrange(len(position.players))])
    return rng.choice([*corners.blunders(position, seat, rng)])


def _going_on(rules: Rules, start: Position, rng: Random, count: int, first: Sequence[Move] = ()) -> Question:
    """These moves, and then more that are nearly all legal."""
    position, moves = start, [*first]
    for move in first:
        position = judge(rules, position, move).position
    while len(moves) < count and not position.over:
        moves.append((rng.random() < 0.88 and _legal_move(rules, position, rng)) or _blunder(position, rng))
        position = judge(rules, position, moves[-1]).position
    return playing(start, *moves)


def _at(*stages: Stage, moves: Sequence[int] = (1, 1, 2, 3)) -> Maker:
    def make(rules: Rules, rng: Random, players: int) -> Question:
        return _going_on(rules, table(rules, players, rng, rng.choice(stages)), rng, rng.choice(moves))

    return make


def _four(rules: Rules, rng: Random, players: int) -> Question:
    """The third or fourth card of a rank, perhaps with another card parting those on the pile."""
    position = table(rules, players, rng, rng.choice(("stock", "hand", "hand", "up", "down", "last")))
    rank, seat = _rank(rules, rng), _mover(position)
    equal = [Card(suit + rank) for suit in rng.sample(SUITS, len(SUITS))]
    held = in_play(position.players[seat]) or cards_of(position.players[seat])[:1]
    laid, rest = equal[: (count := rng.randint(1, min(len(held), len(SUITS))))], equal[count:]
    for index, card in enumerate(laid):
        if spare := [each for each in in_play(position.players[seat]) or held[index:] if each not in laid]:
            position = exchanged(position, spare[0], card)
    for card in rest[rng.random() < 0.2 :]:
        if not (spare := [each for each in position.burnt or position.stock[:-1] if RANK[each] != rank]):
            raise Miss
        position = corners.piled(exchanged(position, spare[0], card), card, 1 if rng.random() < 0.12 else 0)
    if rules.effects.see_through and rng.random() < 0.5:
        parting = Card(rng.choice(SUITS) + rng.choice(rules.effects.see_through))
        if parting not in equal:
            position = corners.piled(corners.set_aside(position, parting, equal), parting, rng.randrange(3))
    move = Play(player=seat, cards=tuple(laid)) if in_play(position.players[seat]) else _trying(position, laid[0])
    return playing(position, *[move])


def _stuck(rules: Rules, rng: Random, players: int) -> Question:
    """The chance card or the pile, mostly for one who cannot play."""
    position = table(rules, players, rng, rng.choice(("stock", "stock", "stock", "hand", "up", "up", "down")))
    seat = _mover(position)
    player = position.players[seat]
    if position.pile and rng.random() < 0.75:
        position = _made_stuck(rules, position, rng)
    if position.stock and rng.random() < 0.65:
        position = exchanged(position, position.stock[-1], _pair(rules, rng)[0])
        return _going_on(rules, position, rng, rng.choice((1, 1, 1, 2)), [Chance(player=seat)])
    up = position.players[seat].up
    card = rng.choice(up) if up and rng.random() < (0.1 if player.hand else 0.6) else None
    return _going_on(rules, position, rng, rng.choice((1, 1, 1, 2)), [PickUp(player=seat, card=card)])


def _made_stuck(rules: Rules, position: Position, rng: Random) -> Position:
    """Exchange the mover's cards that fit, often the face-up ones too, for some that do not."""
    player, pile = position.players[_mover(position)], position.pile
    cards = player.hand + player.up if rng.random() < 0.75 else in_play(player)
    misfits = [card for card in PACK if card not in pile + cards and misfit(rules.effects, card, pile)]
    rng.shuffle(misfits)
    fitting = [card for card in cards if not misfit(rules.effects, card, pile)]
    for card, other in zip(fitting, misfits, strict=False):
        position = exchanged(position, card, other)
    return position


def _follow_up(rules: Rules, rng: Random, players: int) -> Question:
    """A face-down card and another, with perhaps a move of the next player's between them."""
    position = table(rules, players, rng, "down")
    seat = _mover(position)
    down = position.players[seat].down
    slots = [slot for slot in rng.sample(range(DEALT), DEALT) if down[slot]]
    first, second = (down[slot] for slot in (slots[0], slots[-1]))
    if first and second and first != second and rng.random() < 0.6:
        twin = rng.choice([card for card in PACK if card.rank == first.rank and card != first])
        position = exchanged(position, second, twin)
    moves: list[Move] = [Blind(player=seat, slot=slots[0])]
    if not corners.is_valid(rules, position) or (after := judge(rules, position, moves[0]).position).over:
        return playing(position, *moves)
    if rng.random() < 0.4:
        rival = after.next_player(seat)
        offered = legal_moves(rules, after.with_turn(rival), rival)
        moves.append(rng.choice(offered if offered and rng.random() < 0.6 else [*corners.blunders(after, rival, rng)]))
    last = Pass(player=seat) if rng.random() < 0.15 else Follow(player=seat, slot=slots[-1])
    return playing(position, *[*moves, last][: rng.choice((1, 3, 3, 3, 3))])


def _series(rules: Rules, rng: Random, players: int) -> Question:
    """A card, and then one of the same rank or just above it, held or still to be drawn."""
    position = table(rules, players, rng, rng.choice(("stock", "hand", "hand", "up")))
    seat, (card, _) = _mover(position), _pair(rules, rng)
    rank = RANKS[(RANKS.index(RANK[card]) + rng.choice((0, 1, 1, 1, 2, 2, 3))) % len(RANKS)]
    later = Card(rng.choice([suit for suit in SUITS if suit != card.suit]) + rank)
    position = exchanged(position, _next_card(position, rng), card)
    player = position.players[seat]
    if places := [each for each in (*in_play(player), *position.stock[-1:] * 2, *player.up[:1]) if each != card]:
        position = exchanged(position, rng.choice(places), later)
    if rng.random() < 0.6:
        position = corners.without_pile(position)
    then = [Play(player=seat, cards=(later,))] * 3 + [Pass(player=seat)]
    return playing(position, *[_trying(position, card), rng.choice(then)][: rng.choice((1, 2, 2))])


def _mid_turn(rules: Rules, rng: Random, players: int) -> Question:
    """A series or a follow-up that is already under way."""
    states = corners.mid_turn(rules, table(rules, players, rng, rng.choice(("stock", "hand", "down", "down"))))
    if not states:
        raise Miss
    position = rng.choice(states)
    return _going_on(rules, position, rng, rng.choice((1, 1, 2)), [_blunder(position, rng)] * rng.randrange(2))


def _swaps(rules: Rules, rng: Random, players: int) -> Question:
    """Mostly the last swap, after which close hands decide who starts."""
    position = table(rules, players, rng, "deal")
    seat = rng.choice((players - 1, players - 1, rng.randrange(players)))
    position = position.with_turn(seat, "swap")
    if not corners.is_valid(rules, position):
        raise Miss
    for player in position.players[:seat] if rng.random() < 0.7 else ():
        last, count = position.players[seat], rng.randint(1, DEALT)
        for card, held in zip(player.hand[:count] + player.up[:1], last.hand[:count] + last.up[:1], strict=True):
            twins = [each for each in position.stock if each.rank == held.rank]
            position = exchanged(position, card, twins[0]) if twins else position
    if rng.random() < 0.15:
        other = rng.randrange(players)
        return playing(position, Swap(player=other, up=position.players[other].hand))
    if rng.random() < 0.5:
        return playing(position, *[Swap(player=seat, up=position.players[seat].up)])
    wrong = [move for move in corners.blunders(position, seat, rng) if isinstance(move, Swap)]
    return _going_on(rules, position, rng, rng.choice((1, 1, 2)), wrong * rng.randrange(2))


def _any_move(rules: Rules, rng: Random, players: int) -> Question:
    """Any kind of move by any seat, in any phase. It is either well made but for its timing, or a wild one."""
    position = corners.corner(rules, players, rng)
    seat = rng.choice([_mover(position), rng.randrange(players)])
    own_turn = position.with_turn(seat, rng.choice([position.phase, "play", "swap"]))
    moves = list(candidates(rules, own_turn, seat))
    if rng.random() < 0.5:
        return playing(position, _blunder(position, rng))
    do = rng.choice(list(dict.fromkeys(move.do for move in moves)))
    return playing(position, rng.choice([move for move in moves if move.do == do]))


def _mixed(rules: Rules, rng: Random, players: int) -> Question:
    """Two equal cards and another, in any order, on an empty pile."""
    position = corners.without_pile(table(rules, players, rng, rng.choice(("stock", "hand", "up"))))
    seat, (rank, other) = _mover(position), rng.sample(RANKS, 2)
    cards = [*(Card(suit + rank) for suit in rng.sample(SUITS, 2)), Card(rng.choice(SUITS) + other)]
    position = _holding(position, cards)
    return playing(position, *[Play(player=seat, cards=tuple(rng.sample(cards, len(cards))))])


def _legal(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.corner(rules, players, rng)
    seats = [position.turn, position.turn, position.turn, position.chaser, rng.randrange(players)]
    return Question("legal", position, player=rng.choice([seat for seat in seats if seat is not None]))


def _legal_on_a_top(rules: Rules, rng: Random, players: int) -> Question:
    """`one-card` for a program that only lists moves."""
    position = _one_card(rules, rng, players).position
    return Question("legal", position, player=_mover(position))


def _winners(rules: Rules, rng: Random, players: int) -> Question:
    position = table(rules, players, rng, "hand")
    return Question("winners", corners.finished(position, rng) if rng.random() < 0.65 else position)


def _deal(rules: Rules, rng: Random, players: int) -> Question:
    return Question("deal", players=players, seed=rng.randrange(10**6))


SCENARIOS: Sequence[Scenario[Rules]] = (
    Scenario(name="fits", make=_fits, options=("effects",), share=350),
    Scenario(name="one-card", make=_one_card, options=("effects",), share=250),
    Scenario(name="drawing", make=_at("deal", "stock", "stock"), share=100),
    Scenario(name="table-cards", make=_at("hand", "up", "up", "down"), share=100),
    Scenario(name="last-card", make=_at("last", moves=(1, 1, 2)), share=120),
    Scenario(name="four", make=_four, options=("effects",), share=130),
    Scenario(name="covered", make=_covered, options=("effects",), share=120),
    Scenario(name="skips", make=_skips, options=("effects",), share=60),
    Scenario(name="skips-at-a-full-table", make=_skips, share=60, crowded=True),
    Scenario(name="stuck", make=_stuck, options=("chance", "pick_up"), share=200),
    Scenario(name="follow-up", make=_follow_up, options=("follow_up",), share=150),
    Scenario(name="series", make=_series, options=("series", "effects"), share=150),
    Scenario(name="mid-turn", make=_mid_turn, share=120),
    Scenario(name="swaps", make=_swaps, options=("start",), share=100),
    Scenario(name="any-move", make=_any_move, share=400),
    Scenario(name="mixed", make=_mixed, share=40),
    Scenario(name="legal", make=_legal, options=("chance", "pick_up"), share=80),
    Scenario(name="legal-on-a-top", make=_legal_on_a_top, options=("effects",), share=30),
    Scenario(name="winners", make=_winners, share=30),
    Scenario(name="start", make=_deal, options=("swap", "start"), share=60),
    # Few deals have two hands that tie as far as the third card.
    Scenario(name="start-at-a-full-table", make=_deal, share=400, crowded=True),
)
