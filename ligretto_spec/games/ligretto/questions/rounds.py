"""Questions about the hand, the stack, the end of a round and its score."""

from itertools import groupby
from operator import itemgetter
from random import Random

from ligretto_spec.core.data import Data

from ..engine.centre import openings
from ..engine.moves import Flip, Recycle
from ..engine.referee import judge, legal_moves, shuffled
from ..engine.rules import Rules
from ..game import GAME
from .draft import Draft, keeps_gaps, outlasts_a_stack, run_of
from .plays import aimed, any_seat, play
from .tables import table


def _for_the_hand(rules: Rules, chance: Random, players: int) -> tuple[Draft, int]:
    return table(rules, chance, players, others=chance.choice([0, 0, 1, 3])), any_seat(chance, players)


def _calm(draft: Draft, seat: int, chance: Random, but: str = "") -> None:
    """See that no card in play fits, so that a flip is legal under any rules."""
    wanted, player = openings(draft.rules.deck, draft.position().centre), draft.players[seat]
    spare = [card for card in player["hand"] + player["discard"][:-1] + player["stack"][:-1] if card not in wanted]
    for pile in (player["stack"], *player["row"], player["discard"]):
        if pile and pile[-1] in wanted and pile[-1] != but and spare:
            draft.swap(seat, spare.pop(chance.randrange(len(spare))), pile, -1)


def flip_instead(rules: Rules, chance: Random, players: int) -> Data:
    """A flip or a recycle by a seat with exactly one card that fits."""
    draft, move = aimed(rules, chance, players, fitting=True, opening=0.4)
    seat = move["player"]
    draft.resize(seat, "hand", chance.choice([0, 3, 7, 12]))
    _calm(draft, seat, chance, but=move["card"])
    return draft.play({"do": "flip", "player": seat} if draft.players[seat]["hand"] else _recycle(draft, seat, chance))


def flip(rules: Rules, chance: Random, players: int) -> Data:
    """A flip of a long hand, a short one or none; at times a second flip, or a play of the card that shows."""
    draft, seat = _for_the_hand(rules, chance, players)
    count = rules.flip.count
    if count > len(draft.players[seat]["hand"]) // 2:
        draft.resize(seat, "stack", 1)
    sizes = [0, 1, 2, count - 1, count - 1, count, count + 1, count + 2, 2 * count, 99, 99]
    draft.resize(seat, "hand", chance.choice([*sizes, chance.randrange(30)]))
    _calm(draft, seat, chance)
    moves = [{"do": "flip", "player": seat}] * chance.choice([1, 1, 1, 1, 2])
    one = str(rules.deck.cards[0])
    if chance.random() < 0.15 and len(draft.players[seat]["hand"]) >= count and draft.holds(seat, one):
        draft.bring(seat, one, "hand", depth=chance.choice([0, count - 1]))
        moves = [moves[0], play(seat, one, None)]
    return draft.play(*moves)


def long_flip(rules: Rules, chance: Random, players: int) -> Data:
    """A flip of as long a hand as there can be."""
    draft, seat = table(rules, chance, players, others=0), any_seat(chance, players)
    draft.resize(seat, "stack", chance.choice([1, rules.layout.stack]))
    draft.resize(seat, "discard", 0)
    _calm(draft, seat, chance)
    return draft.play({"do": "flip", "player": seat})


def _recycle(draft: Draft, seat: int, chance: Random) -> Data:
    cards = draft.players[seat]["discard"]
    order = {"hand": chance.sample(cards, len(cards))} if draft.rules.recycle.shuffles else {}
    return {"do": "recycle", "player": seat, **order}


def recycle(rules: Rules, chance: Random, players: int) -> Data:
    """A recycle of a long discard or a short one, at times with cards still in the hand."""
    draft, seat = _for_the_hand(rules, chance, players)
    draft.resize(seat, "hand", chance.choice([0] * 8 + [1, 2, 9]))
    _calm(draft, seat, chance)
    moves = [_recycle(draft, seat, chance), {"do": "flip", "player": seat}]
    return draft.play(*moves[: 1 + (chance.random() < 0.2 and not rules.recycle.shuffles)])


def few_cards(rules: Rules, chance: Random, players: int) -> Data:
    """A seat whose hand and discard have nearly all gone to the centre."""
    draft, seat = table(rules, chance, players, others=0), any_seat(chance, players)
    player, left = draft.players[seat], chance.choice([0, 1, 1, 2, 3, 4])
    for slot, pile in enumerate(player["row"]):
        draft.give(seat, pile[:-1])
        player["row"][slot] = pile[-1:]
    gone = len(player["hand"]) + len(player["discard"]) - left
    cards = [card for suit in chance.sample(rules.deck.suits, 4) for card in run_of(rules, suit)]
    played, rest = cards[: max(0, gone)], chance.sample(cards[max(0, gone) :], len(cards) - max(0, gone))
    draft.centre = [[f"{card}@{seat}" for card in pile] for _, pile in groupby(played, key=itemgetter(0))]
    for pile in (player["stack"], *player["row"]):
        pile[:] = [rest.pop() for _ in pile]
    in_hand = chance.choice([0, 0, len(rest), chance.randint(0, len(rest))])
    player["hand"], player["discard"] = rest[:in_hand], rest[in_hand:]
    if chance.random() < 0.1:
        return {"op": "legal", "position": draft.json, "player": seat}
    flips = bool(in_hand) if chance.random() < 0.8 else not in_hand
    return draft.play({"do": "flip", "player": seat} if flips else _recycle(draft, seat, chance))


def refill(rules: Rules, chance: Random, players: int) -> Data:
    """A refill of a gap, one of two, or a full slot; from a stack that may be nearly gone."""
    draft, seat = table(rules, chance, players), any_seat(chance, players)
    slots = range(len(draft.players[seat]["row"]))
    size = chance.choice([1, 1, 2, 5, 0 if outlasts_a_stack(rules) else 1, rules.layout.stack])
    draft.resize(seat, "stack", min(size, rules.layout.stack))
    gaps = (
        chance.sample(slots, min(len(slots), chance.choice([0, 1, 1, 2, 2]))) if keeps_gaps(rules) or not size else []
    )
    for slot in gaps:
        draft.clear(seat, slot)
    return draft.play({"do": "refill", "player": seat, "slot": chance.choice([*gaps * 3, chance.choice(slots)])})


def call(rules: Rules, chance: Random, players: int) -> Data:
    """A call with an empty stack or too early, at times while another seat's stack is empty."""
    draft, seat = table(rules, chance, players), any_seat(chance, players)
    draft.resize(seat, "stack", chance.choice([0, 0, 0, 1, 1, 2, rules.layout.stack]))
    if chance.random() < 0.45 and outlasts_a_stack(rules):
        draft.resize((seat + 1) % players, "stack", 0)
    slots = len(draft.players[seat]["row"])
    for slot in range(0 if draft.players[seat]["stack"] else chance.choice([0, 0, 1, slots])):
        draft.clear(seat, slot)
    return draft.play({"do": "call", "player": seat})


def after_the_end(rules: Rules, chance: Random, players: int) -> Data:
    """A move that would be legal, or a misplay, had another seat not called."""
    draft, move = aimed(rules, chance, players, fitting=chance.random() < 0.8)
    seat = move["player"]
    caller = (seat + chance.randrange(1, players)) % players
    draft.finish(caller)
    do = chance.choice(
        ["play", "play", "play", "race", "flip", "recycle", "refill", "call", "call", "stalemate", "legal"]
    )
    if do == "legal":
        return {"op": do, "position": draft.json, "player": seat}
    if do == "recycle":
        draft.resize(seat, "hand", 0)
    if do == "refill" and keeps_gaps(rules):
        draft.clear(seat, 0)
    if do == "call" and outlasts_a_stack(rules):
        draft.resize(seat, "stack", 0)
    moves = {
        "play": move,
        "race": {"do": do, "plays": [{key: value for key, value in move.items() if key != "do"}]},
        "recycle": _recycle(draft, seat, chance),
        "refill": {"do": do, "player": seat, "slot": 0},
        "stalemate": {"do": do},
    }
    return draft.play(moves.get(do, {"do": do, "player": seat}))


def legal(rules: Rules, chance: Random, players: int) -> Data:
    """What a seat may do with a card that fits or nearly, an empty hand, a gap or an empty stack."""
    draft, move = aimed(rules, chance, players, fitting=chance.random() < 0.7)
    seat = move["player"]
    if chance.random() < 0.25:
        draft.resize(seat, "hand", 0)
    if chance.random() < 0.15 and outlasts_a_stack(rules):
        draft.resize(seat, "stack", 0)
    if chance.random() < 0.3 and (keeps_gaps(rules) or not draft.players[seat]["stack"]):
        draft.clear(seat, chance.randrange(len(draft.players[seat]["row"])))
    return {"op": "legal", "position": draft.json, "player": seat}


def score(rules: Rules, chance: Random, players: int) -> Data:
    """A round that has mostly been called, with finished piles and scores on both sides of zero."""
    finished = [(chance.choice(rules.deck.suits), rules.deck.ranks)] * chance.choice([0, 0, 1, 1, 2])
    draft = table(rules, chance, players, finished, others=chance.choice([0, 2, 4, 8]))
    if chance.random() < 0.85:
        draft.finish(any_seat(chance, players))
        if chance.random() < 0.35 and outlasts_a_stack(rules):
            draft.resize(chance.randrange(players), "stack", 0)
    return {"op": "score", "position": draft.json}


def clean_sweep(rules: Rules, chance: Random, players: int) -> Data:
    """The score of a caller who has played all their cards, or nearly; or none."""
    draft, seat = table(rules, chance, players, others=0), any_seat(chance, players)
    runs = [run_of(rules, suit) for suit in rules.deck.suits]
    for run in runs if chance.random() < 0.8 else ():
        run = run[: chance.choice([len(run)] * 8 + [len(run) - 1])]
        draft.centre.append([f"{card}@{seat}" for card in run])
        for card in run:
            draft.pile_of(seat, card).remove(card)
    for slot in range(len(draft.players[seat]["row"])):
        draft.clear(seat, slot)
    draft.finish(seat)
    return {"op": "score", "position": draft.json}


def stretch(rules: Rules, chance: Random, players: int) -> Data:
    """A stretch of ordinary play, for bugs that need a history."""
    start = table(rules, chance, players).position()
    position, moves = start, []
    for _ in range(chance.choice([4, 8, 20])):
        choices = legal_moves(rules, position, chance.randrange(min(players, 3)))
        plays = [move for move in choices if not isinstance(move, Flip)]
        if not choices:
            continue
        move = shuffled(rules, position, chance.choice(plays or choices), chance)
        moves.append(GAME.wire.write_move(move))
        position = judge(rules, position, move).position
        if isinstance(move, Recycle) and rules.recycle.shuffles:
            break
    return {"op": "play", "position": GAME.wire.write_position(start), "moves": moves}
