"""Questions about the hand, the stack, the end of a round and its score."""

from itertools import groupby
from operator import itemgetter
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.moves import Flip, Recycle
from ligretto_spec.spec.ligretto.referee import judge, legal_moves, shuffled
from ligretto_spec.spec.ligretto.rules import Rules

from ..game import GAME
from .draft import Draft, keeps_gaps, outlasts_a_stack, run_of
from .plays import aimed, any_seat, play
from .tables import table


def _for_the_hand(rules: Rules, rng: Random, players: int) -> tuple[Draft, int]:
    return table(rules, rng, players, others=rng.choice([0, 0, 1, 3])), any_seat(rng, players)


def _calm(draft: Draft, seat: int, rng: Random, but: str = "") -> None:
    """See that no card in play fits, so that a flip is legal under any rules."""
    wanted, player = openings(draft.rules.deck, draft.position().centre), draft.players[seat]
    spare = [card for card in player["hand"] + player["discard"][:-1] + player["stack"][:-1] if card not in wanted]
    for pile in (player["stack"], *player["row"], player["discard"]):
        if pile and pile[-1] in wanted and pile[-1] != but and spare:
            draft.swap(seat, spare.pop(rng.randrange(len(spare))), pile, -1)


def flip_instead(rules: Rules, rng: Random, players: int) -> Data:
    """A flip or a recycle by a seat with exactly one card that fits."""
    draft, move = aimed(rules, rng, players, fitting=True, opening=0.4)
    seat = move["player"]
    draft.resize(seat, "hand", rng.choice([0, 3, 7, 12]))
    _calm(draft, seat, rng, but=move["card"])
    return draft.play({"do": "flip", "player": seat} if draft.players[seat]["hand"] else _recycle(draft, seat, rng))


def flip(rules: Rules, rng: Random, players: int) -> Data:
    """A flip of a long hand, a short one or none; at times a second flip, or a play of the card that shows."""
    draft, seat = _for_the_hand(rules, rng, players)
    count = rules.flip.count
    if count > len(draft.players[seat]["hand"]) // 2:
        draft.resize(seat, "stack", 1)
    sizes = [0, 1, 2, count - 1, count - 1, count, count + 1, count + 2, 2 * count, 99, 99]
    draft.resize(seat, "hand", rng.choice([*sizes, rng.randrange(30)]))
    _calm(draft, seat, rng)
    moves = [{"do": "flip", "player": seat}] * rng.choice([1, 1, 1, 1, 2])
    one = str(rules.deck.cards[0])
    if rng.random() < 0.15 and len(draft.players[seat]["hand"]) >= count and draft.holds(seat, one):
        draft.bring(seat, one, "hand", depth=rng.choice([0, count - 1]))
        moves = [moves[0], play(seat, one, None)]
    return draft.play(*moves)


def long_flip(rules: Rules, rng: Random, players: int) -> Data:
    """A flip of as long a hand as there can be."""
    draft, seat = table(rules, rng, players, others=0), any_seat(rng, players)
    draft.resize(seat, "stack", rng.choice([1, rules.layout.stack]))
    draft.resize(seat, "discard", 0)
    _calm(draft, seat, rng)
    return draft.play({"do": "flip", "player": seat})


def _recycle(draft: Draft, seat: int, rng: Random) -> Data:
    cards = draft.players[seat]["discard"]
    order = {"hand": rng.sample(cards, len(cards))} if draft.rules.recycle.shuffles else {}
    return {"do": "recycle", "player": seat, **order}


def recycle(rules: Rules, rng: Random, players: int) -> Data:
    """A recycle of a long discard or a short one, at times with cards still in the hand."""
    draft, seat = _for_the_hand(rules, rng, players)
    draft.resize(seat, "hand", rng.choice([0] * 8 + [1, 2, 9]))
    _calm(draft, seat, rng)
    moves = [_recycle(draft, seat, rng), {"do": "flip", "player": seat}]
    return draft.play(*moves[: 1 + (rng.random() < 0.2 and not rules.recycle.shuffles)])


def few_cards(rules: Rules, rng: Random, players: int) -> Data:
    """A seat whose hand and discard have nearly all gone to the centre."""
    draft, seat = table(rules, rng, players, others=0), any_seat(rng, players)
    player, left = draft.players[seat], rng.choice([0, 1, 1, 2, 3, 4])
    for slot, pile in enumerate(player["row"]):
        draft.give(seat, pile[:-1])
        player["row"][slot] = pile[-1:]
    gone = len(player["hand"]) + len(player["discard"]) - left
    cards = [card for suit in rng.sample(rules.deck.suits, 4) for card in run_of(rules, suit)]
    played, rest = cards[: max(0, gone)], rng.sample(cards[max(0, gone) :], len(cards) - max(0, gone))
    draft.centre = [[f"{card}@{seat}" for card in pile] for _, pile in groupby(played, key=itemgetter(0))]
    for pile in (player["stack"], *player["row"]):
        pile[:] = [rest.pop() for _ in pile]
    in_hand = rng.choice([0, 0, len(rest), rng.randint(0, len(rest))])
    player["hand"], player["discard"] = rest[:in_hand], rest[in_hand:]
    if rng.random() < 0.1:
        return {"op": "legal", "position": draft.json, "player": seat}
    flips = bool(in_hand) if rng.random() < 0.8 else not in_hand
    return draft.play({"do": "flip", "player": seat} if flips else _recycle(draft, seat, rng))


def refill(rules: Rules, rng: Random, players: int) -> Data:
    """A refill of a gap, one of two, or a full slot; from a stack that may be nearly gone."""
    draft, seat = table(rules, rng, players), any_seat(rng, players)
    slots = range(len(draft.players[seat]["row"]))
    size = rng.choice([1, 1, 2, 5, 0 if outlasts_a_stack(rules) else 1, rules.layout.stack])
    draft.resize(seat, "stack", min(size, rules.layout.stack))
    gaps = rng.sample(slots, min(len(slots), rng.choice([0, 1, 1, 2, 2]))) if keeps_gaps(rules) or not size else []
    for slot in gaps:
        draft.clear(seat, slot)
    return draft.play({"do": "refill", "player": seat, "slot": rng.choice([*gaps * 3, rng.choice(slots)])})


def call(rules: Rules, rng: Random, players: int) -> Data:
    """A call with an empty stack or too early, at times while another seat's stack is empty."""
    draft, seat = table(rules, rng, players), any_seat(rng, players)
    draft.resize(seat, "stack", rng.choice([0, 0, 0, 1, 1, 2, rules.layout.stack]))
    if rng.random() < 0.45 and outlasts_a_stack(rules):
        draft.resize((seat + 1) % players, "stack", 0)
    slots = len(draft.players[seat]["row"])
    for slot in range(0 if draft.players[seat]["stack"] else rng.choice([0, 0, 1, slots])):
        draft.clear(seat, slot)
    return draft.play({"do": "call", "player": seat})


def after_the_end(rules: Rules, rng: Random, players: int) -> Data:
    """A move that would be legal, or a misplay, had another seat not called."""
    draft, move = aimed(rules, rng, players, fitting=rng.random() < 0.8)
    seat = move["player"]
    caller = (seat + rng.randrange(1, players)) % players
    draft.finish(caller)
    do = rng.choice(["play", "play", "play", "race", "flip", "recycle", "refill", "call", "call", "stalemate", "legal"])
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
        "recycle": _recycle(draft, seat, rng),
        "refill": {"do": do, "player": seat, "slot": 0},
        "stalemate": {"do": do},
    }
    return draft.play(moves.get(do, {"do": do, "player": seat}))


def legal(rules: Rules, rng: Random, players: int) -> Data:
    """What a seat may do with a card that fits or nearly, an empty hand, a gap or an empty stack."""
    draft, move = aimed(rules, rng, players, fitting=rng.random() < 0.7)
    seat = move["player"]
    if rng.random() < 0.25:
        draft.resize(seat, "hand", 0)
    if rng.random() < 0.15 and outlasts_a_stack(rules):
        draft.resize(seat, "stack", 0)
    if rng.random() < 0.3 and (keeps_gaps(rules) or not draft.players[seat]["stack"]):
        draft.clear(seat, rng.randrange(len(draft.players[seat]["row"])))
    return {"op": "legal", "position": draft.json, "player": seat}


def score(rules: Rules, rng: Random, players: int) -> Data:
    """A round that has mostly been called, with finished piles and scores on both sides of zero."""
    finished = [(rng.choice(rules.deck.suits), rules.deck.ranks)] * rng.choice([0, 0, 1, 1, 2])
    draft = table(rules, rng, players, finished, others=rng.choice([0, 2, 4, 8]))
    if rng.random() < 0.85:
        draft.finish(any_seat(rng, players))
        if rng.random() < 0.35 and outlasts_a_stack(rules):
            draft.resize(rng.randrange(players), "stack", 0)
    return {"op": "score", "position": draft.json}


def clean_sweep(rules: Rules, rng: Random, players: int) -> Data:
    """The score of a caller who has played all their cards, or nearly; or none."""
    draft, seat = table(rules, rng, players, others=0), any_seat(rng, players)
    runs = [run_of(rules, suit) for suit in rules.deck.suits]
    for run in runs if rng.random() < 0.8 else ():
        run = run[: rng.choice([len(run)] * 8 + [len(run) - 1])]
        draft.centre.append([f"{card}@{seat}" for card in run])
        for card in run:
            draft.pile_of(seat, card).remove(card)
    for slot in range(len(draft.players[seat]["row"])):
        draft.clear(seat, slot)
    draft.finish(seat)
    return {"op": "score", "position": draft.json}


def stretch(rules: Rules, rng: Random, players: int) -> Data:
    """A stretch of ordinary play, for bugs that need a history."""
    start = table(rules, rng, players).position()
    position, moves = start, []
    for _ in range(rng.choice([4, 8, 20])):
        choices = legal_moves(rules, position, rng.randrange(min(players, 3)))
        plays = [move for move in choices if not isinstance(move, Flip)]
        if not choices:
            continue
        move = shuffled(rules, position, rng.choice(plays or choices), rng)
        moves.append(GAME.wire.write_move(move))
        position = judge(rules, position, move).position
        if isinstance(move, Recycle) and rules.recycle.shuffles:
            break
    return {"op": "play", "position": GAME.wire.write_position(start), "moves": moves}
