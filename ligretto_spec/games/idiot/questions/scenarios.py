"""Makers of questions, each aimed at a corner that random play seldom reaches."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from ligretto_spec.core.cards import SUITS, Card
from ligretto_spec.core.data import Data
from ligretto_spec.core.questions import Scenario

from .. import corners
from ..corners import Stage, table
from ..engine.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ..engine.pack import DEALT, PACK, RANK, RANKS, Rank
from ..engine.pile import misfit
from ..engine.position import Position, cards_of, in_play, top_of
from ..engine.referee import judge, legal_moves
from ..engine.rules import Rules
from ..renaming import exchanged
from .asked import about, playing

Maker: TypeAlias = Callable[[Rules, Random, int], Data | None]


def _rank(rules: Rules, chance: Random) -> Rank:
    """Any rank, but often a special one, or one at an end of the order."""
    effects = rules.effects
    edges: list[Rank] = [*effects.reset, *effects.burn, *effects.lower, "2", "3", "K", "A"]
    return chance.choice(edges if chance.random() < 0.35 else RANKS)


def _pair(rules: Rules, chance: Random) -> tuple[Card, Card]:
    """A card and a top, often of equal or neighbouring ranks."""
    rank = _rank(rules, chance)
    near = RANKS[(RANKS.index(rank) + chance.choice((-2, -1, 0, 1, 2))) % len(RANKS)]
    one, other = chance.sample(SUITS, 2)
    if rules.effects.lower and chance.random() < 0.15:
        # Only a higher card tells such a top from one that resets, and there may be just one that is plain.
        top = chance.choice(rules.effects.lower)
        if plain := [each for each in RANKS[RANKS.index(top) :] if not rules.effects.of(Card(one + each))]:
            return Card(one + chance.choice(plain)), Card(other + top)
    return Card(one + rank), Card(other + (near if chance.random() < 0.3 else _rank(rules, chance)))


def _fits(rules: Rules, chance: Random, players: int) -> Data:
    card, top = _pair(rules, chance)
    empty = chance.random() < 0.06 or rules.effects.of(top) == "burn"
    return {"op": "fits", "card": str(card), "top": None if empty else str(top)}


def _mover(position: Position) -> int:
    return position.turn or 0


def _next_card(position: Position, chance: Random) -> Card:
    """A card that the seat to move could try next."""
    player = position.players[_mover(position)]
    return chance.choice(in_play(player) or cards_of(player))


def _trying(position: Position, card: Card) -> Move:
    """The move that puts a card of the mover's, or the stock's top, on the pile."""
    seat = _mover(position)
    down = position.players[seat].down
    if card in down:
        return Blind(player=seat, slot=down.index(card))
    return Chance(player=seat) if card in position.stock else Play(player=seat, cards=(card,))


def _one_card(rules: Rules, chance: Random, players: int) -> Data:
    """Any rank on any other, from the hand, face up or face down."""
    position = table(rules, players, chance, chance.choice(("stock", "hand", "hand", "up", "down", "last")))
    card, top = _pair(rules, chance)
    position = exchanged(position, _next_card(position, chance), card)
    if position.pile:
        position = exchanged(position, position.pile[-1], top)
    return playing(position, [_trying(position, card)])


def _legal_move(rules: Rules, position: Position, chance: Random) -> Move | None:
    """A kind first, then a move; of plays, often the longest, and in any order."""
    seats = [seat for seat in (position.turn, position.chaser) if seat is not None]
    moves = legal_moves(rules, position, chance.choice(seats)) if seats else ()
    if not moves:
        return None
    do = chance.choice([*(move.do for move in moves), *dict.fromkeys(move.do for move in moves)])
    move = chance.choice([move for move in moves if move.do == do])
    if not isinstance(move, Play):
        return move
    equal = [card for card in in_play(position.players[move.player]) if card.rank == move.cards[0].rank]
    cards = equal if chance.random() < 0.4 else move.cards
    return Play(player=move.player, cards=tuple(chance.sample(cards, len(cards))))


def _blunder(position: Position, chance: Random) -> Move:
    seat = chance.choice([_mover(position)] * 3 + [chance.randrange(len(position.players))])
    return chance.choice([*corners.blunders(position, seat, chance)])


def _going_on(rules: Rules, start: Position, chance: Random, count: int, first: Sequence[Move] = ()) -> Data:
    """These moves, and then more that are nearly all legal."""
    position, moves = start, [*first]
    for move in first:
        position = judge(rules, position, move).position
    while len(moves) < count and not position.over:
        moves.append((chance.random() < 0.88 and _legal_move(rules, position, chance)) or _blunder(position, chance))
        position = judge(rules, position, moves[-1]).position
    return playing(start, moves)


def _at(*stages: Stage, moves: Sequence[int] = (1, 1, 2, 3)) -> Maker:
    def make(rules: Rules, chance: Random, players: int) -> Data:
        return _going_on(rules, table(rules, players, chance, chance.choice(stages)), chance, chance.choice(moves))

    return make


def _four(rules: Rules, chance: Random, players: int) -> Data | None:
    """The third or fourth card of a rank, perhaps with another card parting those on the pile."""
    position = table(rules, players, chance, chance.choice(("stock", "hand", "hand", "up", "down", "last")))
    rank, seat = _rank(rules, chance), _mover(position)
    equal = [Card(suit + rank) for suit in chance.sample(SUITS, len(SUITS))]
    held = in_play(position.players[seat]) or cards_of(position.players[seat])[:1]
    laid, rest = equal[: (count := chance.randint(1, min(len(held), len(SUITS))))], equal[count:]
    for index, card in enumerate(laid):
        if spare := [each for each in in_play(position.players[seat]) or held[index:] if each not in laid]:
            position = exchanged(position, spare[0], card)
    for card in rest[chance.random() < 0.2 :]:
        if not (spare := [each for each in position.burnt or position.stock[:-1] if RANK[each] != rank]):
            return None
        position = corners.piled(exchanged(position, spare[0], card), card, 1 if chance.random() < 0.12 else 0)
    move = Play(player=seat, cards=tuple(laid)) if in_play(position.players[seat]) else _trying(position, laid[0])
    return playing(position, [move])


def _stuck(rules: Rules, chance: Random, players: int) -> Data | None:
    """The chance card or the pile, mostly for one who cannot play."""
    position = table(rules, players, chance, chance.choice(("stock", "stock", "stock", "hand", "up", "up")))
    seat = _mover(position)
    player = position.players[seat]
    if position.pile and chance.random() < 0.75:
        position = _made_stuck(rules, position, chance)
    if position.stock and chance.random() < 0.65:
        position = exchanged(position, position.stock[-1], _pair(rules, chance)[0])
        return _going_on(rules, position, chance, chance.choice((1, 1, 1, 2)), [Chance(player=seat)])
    up = position.players[seat].up
    card = chance.choice(up) if up and chance.random() < (0.1 if player.hand else 0.6) else None
    return _going_on(rules, position, chance, chance.choice((1, 1, 1, 2)), [PickUp(player=seat, card=card)])


def _made_stuck(rules: Rules, position: Position, chance: Random) -> Position:
    """Exchange the mover's cards that fit, often the face-up ones too, for some that do not."""
    player, top = position.players[_mover(position)], top_of(position)
    cards = player.hand + player.up if chance.random() < 0.75 else in_play(player)
    misfits = [card for card in PACK if card not in position.pile + cards and misfit(rules.effects, card, top)]
    chance.shuffle(misfits)
    fitting = [card for card in cards if not misfit(rules.effects, card, top)]
    for card, other in zip(fitting, misfits, strict=False):
        position = exchanged(position, card, other)
    return position


def _follow_up(rules: Rules, chance: Random, players: int) -> Data | None:
    """A face-down card and another, with perhaps a move of the next player's between them."""
    position = table(rules, players, chance, "down")
    seat = _mover(position)
    down = position.players[seat].down
    slots = [slot for slot in chance.sample(range(DEALT), DEALT) if down[slot]]
    first, second = (down[slot] for slot in (slots[0], slots[-1]))
    if first and second and first != second and chance.random() < 0.6:
        twin = chance.choice([card for card in PACK if card.rank == first.rank and card != first])
        position = exchanged(position, second, twin)
    moves: list[Move] = [Blind(player=seat, slot=slots[0])]
    if not corners.is_valid(rules, position) or (after := judge(rules, position, moves[0]).position).over:
        return playing(position, moves)
    if chance.random() < 0.4:
        rival = after.next_player(seat)
        offered = legal_moves(rules, after.with_turn(rival), rival)
        moves.append(
            chance.choice(offered if offered and chance.random() < 0.6 else [*corners.blunders(after, rival, chance)])
        )
    last = Pass(player=seat) if chance.random() < 0.15 else Follow(player=seat, slot=slots[-1])
    return playing(position, [*moves, last][: chance.choice((1, 3, 3, 3, 3))])


def _series(rules: Rules, chance: Random, players: int) -> Data:
    """A card, and then one of the same rank or just above it, held or still to be drawn."""
    position = table(rules, players, chance, chance.choice(("stock", "hand", "hand", "up")))
    seat, (card, _) = _mover(position), _pair(rules, chance)
    rank = RANKS[(RANKS.index(RANK[card]) + chance.choice((0, 1, 1, 1, 2, 2, 3))) % len(RANKS)]
    later = Card(chance.choice([suit for suit in SUITS if suit != card.suit]) + rank)
    position = exchanged(position, _next_card(position, chance), card)
    player = position.players[seat]
    if places := [each for each in (*in_play(player), *position.stock[-1:] * 2, *player.up[:1]) if each != card]:
        position = exchanged(position, chance.choice(places), later)
    if chance.random() < 0.6:
        position = corners.without_pile(position)
    then = [Play(player=seat, cards=(later,))] * 3 + [Pass(player=seat)]
    return playing(position, [_trying(position, card), chance.choice(then)][: chance.choice((1, 2, 2))])


def _mid_turn(rules: Rules, chance: Random, players: int) -> Data | None:
    """A series or a follow-up that is already under way."""
    states = corners.mid_turn(rules, table(rules, players, chance, chance.choice(("stock", "hand", "down", "down"))))
    if not states:
        return None
    position = chance.choice(states)
    return _going_on(
        rules, position, chance, chance.choice((1, 1, 2)), [_blunder(position, chance)] * chance.randrange(2)
    )


def _swaps(rules: Rules, chance: Random, players: int) -> Data | None:
    """Mostly the last swap, after which close hands decide who starts."""
    position = table(rules, players, chance, "deal")
    seat = chance.choice((players - 1, players - 1, chance.randrange(players)))
    position = position.with_turn(seat, "swap")
    if not corners.is_valid(rules, position):
        return None
    for player in position.players[:seat] if chance.random() < 0.7 else ():
        for card, held in zip(player.hand, position.players[seat].hand[: chance.randint(1, DEALT)], strict=False):
            twins = [each for each in position.stock if each.rank == held.rank]
            position = exchanged(position, card, twins[0]) if twins else position
    if chance.random() < 0.5:
        return playing(position, [Swap(player=seat, up=position.players[seat].up)])
    wrong = [move for move in corners.blunders(position, seat, chance) if isinstance(move, Swap)]
    return _going_on(rules, position, chance, chance.choice((1, 1, 2)), wrong * chance.randrange(2))


def _blunders(rules: Rules, chance: Random, players: int) -> Data:
    position = corners.corner(rules, players, chance)
    return playing(position, [_blunder(position, chance)])


def _mixed(rules: Rules, chance: Random, players: int) -> Data:
    """Two equal cards and another, in any order, on an empty pile."""
    position = corners.without_pile(table(rules, players, chance, chance.choice(("stock", "hand", "up"))))
    seat, (rank, other) = _mover(position), chance.sample(RANKS, 2)
    cards = [*(Card(suit + rank) for suit in chance.sample(SUITS, 2)), Card(chance.choice(SUITS) + other)]
    for card in cards:
        if not (spare := [each for each in in_play(position.players[seat]) if each not in cards]):
            break
        position = exchanged(position, spare[0], card)
    return playing(position, [Play(player=seat, cards=tuple(chance.sample(cards, len(cards))))])


def _legal(rules: Rules, chance: Random, players: int) -> Data:
    position = corners.corner(rules, players, chance)
    seats = [position.turn, position.turn, position.turn, position.chaser, chance.randrange(players)]
    return about("legal", position, player=chance.choice([seat for seat in seats if seat is not None]))


def _legal_on_a_top(rules: Rules, chance: Random, players: int) -> Data:
    """`one-card` for a program that only lists moves."""
    position = _one_card(rules, chance, players)["position"]
    return {"op": "legal", "position": position, "player": position["turn"]}


def _winners(rules: Rules, chance: Random, players: int) -> Data:
    position = table(rules, players, chance, "hand")
    return about("winners", corners.finished(position, chance) if chance.random() < 0.65 else position)


def _deal(rules: Rules, chance: Random, players: int) -> Data:
    return {"op": "deal", "players": players, "seed": chance.randrange(10**6)}


SCENARIOS: Sequence[Scenario[Rules]] = (
    Scenario(name="fits", make=_fits, options=("effects",), share=350),
    Scenario(name="one-card", make=_one_card, options=("effects",), share=250),
    Scenario(name="drawing", make=_at("deal", "stock", "stock"), share=100),
    Scenario(name="table-cards", make=_at("hand", "up", "up", "down"), share=100),
    Scenario(name="last-card", make=_at("last", moves=(1, 1, 2)), share=120),
    Scenario(name="four", make=_four, share=130),
    Scenario(name="stuck", make=_stuck, options=("chance", "pick_up"), share=200),
    Scenario(name="follow-up", make=_follow_up, options=("follow_up",), share=150),
    Scenario(name="series", make=_series, options=("series", "effects"), share=150),
    Scenario(name="mid-turn", make=_mid_turn, share=120),
    Scenario(name="swaps", make=_swaps, share=100),
    Scenario(name="blunders", make=_blunders, share=250),
    Scenario(name="mixed", make=_mixed, share=40),
    Scenario(name="legal", make=_legal, options=("chance", "pick_up"), share=80),
    Scenario(name="legal-on-a-top", make=_legal_on_a_top, options=("effects",), share=30),
    Scenario(name="winners", make=_winners, share=30),
    Scenario(name="start", make=_deal, options=("swap",), share=60),
    # Few deals have two hands that tie as far as the third card.
    Scenario(name="start-at-a-full-table", make=_deal, share=400, crowded=True),
)
