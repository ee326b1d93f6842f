"""The part of Stress in `check`, `identify`, `diff` and `vectors`."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Cards
from ligretto_spec.spec.stress.call import picked_up
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import PACK, SLOTS
from ligretto_spec.spec.stress.play import in_play
from ligretto_spec.spec.stress.position import Player, Position, cards_left
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.conformance import (
    COULD_BE,
    Conformance,
    Dealing,
    Limits,
    Premise,
    in_order_of,
    lacking,
    order_odds,
)
from ligretto_spec.support.contents import PLAYERS, Contents, Difference, imbalance, pieces_in
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Question, Step, playing

from .corners import keeps_pairs_apart, piles_up, shows_a_pair
from .generate import SCENARIOS
from .places import PLACES

StressStep: TypeAlias = Step[Rules, Position, Move]
_CENTRE = Place("centre")


def _is_possible(rules: Rules, position: Position) -> bool:
    if not piles_up(rules) and any(len(pile) > 1 for player in position.players for pile in player.row):
        return False
    return keeps_pairs_apart(rules) or not any(map(shows_a_pair, position.players))


def _deal_faults(rules: Rules, deal: Question, got: Contents) -> Iterator[Difference]:
    yield Difference(PLAYERS, 2, got[PLAYERS], "stress.deck")
    whole = "each card once"
    yield Difference(Place("pack"), whole, imbalance(Counter(PACK), pieces_in(PLACES, got)) or whole, "stress.deck")
    yield Difference(Place("cards in each pile"), (1, 1), tuple(map(len, got[_CENTRE])), "stress.deal")
    for seat in range(got[PLAYERS]):
        player = Player(hand=got[Place("hand", seat)], row=got[Place("row", seat)])
        yield from _row_faults(rules, Place("row", seat), player)
        yield Difference(Place("cards", seat), len(PACK) // 2 - 1, cards_left(player), "stress.deal")
    yield Difference(Place("over"), False, got[Place("over")], "stress.deal")


def _row_faults(rules: Rules, place: Place, player: Player) -> Iterator[Difference]:
    has_piles = any(len(pile) > 1 for pile in player.row)
    if len(player.row) != SLOTS or not all(player.row):
        yield Difference(place, f"{SLOTS} filled slots", player.row, "stress.pairs" if has_piles else "stress.deal")
    elif keeps_pairs_apart(rules):
        if has_piles:
            yield Difference(place, "one card in each slot", player.row, "stress.pairs")
    elif shows_a_pair(player) or any(card.rank != pile[0].rank for pile in player.row for card in pile):
        yield Difference(place, "one slot for each rank", player.row, "stress.pairs")


def _premises(step: StressStep) -> Iterator[Premise]:
    move, before = step.move, step.before
    if isinstance(move, Play) and step.ruling.legal:
        yield Premise("stress.no-turns", "own pile" if move.onto in before.centre[move.player] else "other pile")
        if any(move.card in pile[1:] for pile in before.players[move.player].row):
            yield Premise("stress.no-turns", "from a pile")
        yield Premise("stress.end", COULD_BE)
    if isinstance(move, Play | Merge) and step.ruling.legal:
        yield from (Premise("stress.refill", COULD_BE), Premise("stress.pairs", COULD_BE))


def _components(step: StressStep) -> Iterator[Question]:
    """A late card rests on whether it fits both tops, and a stalemate on every move."""
    move, before = step.move, step.before
    tops = [pile[-1] for pile in before.centre]
    if isinstance(move, Play) and move.onto not in tops:
        yield from (playing(before, Play(player=move.player, card=move.card, onto=top)) for top in tops)
        yield Question("fits", card=move.card, top=move.onto)
    for seat, player in enumerate(before.players if isinstance(move, Remedy) else ()):
        for card in in_play(player):
            yield from (playing(before, Play(player=seat, card=card, onto=top)) for top in tops)
            yield from (playing(before, Merge(player=seat, card=card, slot=slot)) for slot in range(SLOTS))
        yield playing(before, Call(player=seat, hand=picked_up(before, seat)[::2] + picked_up(before, seat)[1::2]))


def _question_skip_reason(rules: Rules, question: Question, limits: Limits) -> str | None:
    is_pointless = limits.probing and len(question.rounds) == 1 and max(question.rounds[0]) == 0
    if not is_pointless and any(sorted(scores) != [0, 1] for scores in question.rounds):
        return "no round of Stress has those scores"
    is_about_a_stalemate = question.op == "stuck" or any(isinstance(move, Remedy) for move in question.moves)
    return lacking("wrong-number") if is_about_a_stalemate and "wrong-number" in limits.lacks else None


def _skip_reason(step: StressStep, limits: Limits, is_last: bool) -> str | None:
    return lacking("too-late") if "too-late" in limits.lacks and "stress.too-late" in step.ruling.steps else None


def _hints(position: Position, move: Move) -> Data:
    """Where the card lies, if it is the player's own, and which pile is meant."""
    if not isinstance(move, Play | Merge):
        return {}
    player = position.players[move.player]
    hints: Data = {"from": "hand"} if move.card in player.hand else {}
    for slot in (slot for slot, pile in enumerate(player.row) if move.card in pile):
        hints |= {"from": "row", "from_slot": slot}
    for side, pile in enumerate(position.centre):
        if isinstance(move, Play) and move.onto in pile:
            hints["pile"] = side
    return hints


def _shuffles(step: StressStep) -> bool:
    return "stress.gather" in step.ruling.steps or (isinstance(step.move, Call) and step.rules.pickup.shuffles)


def _implied_moves(step: StressStep, got: Contents) -> Iterator[Move]:
    before = step.before
    if isinstance(move := step.move, Call):
        yield Call(player=move.player, hand=_implied_hand(before, got, 1 - move.player, picked_up(before, move.player)))
    else:
        yield Remedy(hands=tuple(_implied_hand(before, got, seat, pile) for seat, pile in enumerate(before.centre)))


def _implied_hand(before: Position, got: Contents, seat: int, pool: Cards) -> Cards:
    """The shuffled hand that a position points to: what is left of it, under what was drawn from it."""
    old, slots = before.players[seat].row, got[Place("row", seat)]
    # Cards that joined a filled slot can be taken to have come first, and then each gap's.
    drawn = [pile for _, pile in sorted(zip(old, slots, strict=False), key=lambda pair: not pair[0])]
    laid = got[_CENTRE][::-1] if seat else got[_CENTRE]
    return in_order_of(pool, [*got[Place("hand", seat)], *reversed([*chain(*drawn, *laid)])])


def _shuffle_odds(step: StressStep) -> float:
    before, move = step.before, step.move
    if isinstance(move, Call):
        return order_odds((*before.centre, before.players[1 - move.player].hand), move.hand or ())
    hands = move.hands or () if isinstance(move, Remedy) else ()
    return min(order_odds([pile], hand) for pile, hand in zip(before.centre, hands, strict=True))


CONFORMANCE = Conformance[Rules, Position, Move](
    scenarios=SCENARIOS,
    is_possible=lambda rules: partial(_is_possible, rules),
    deal_faults=_deal_faults,
    dealing=Dealing(rule="stress.deal", hidden={"hand": "stress.deal"}),
    op_rules={
        "fits": ("stress.adjacent",),
        "deal": ("stress.deal", "stress.deck"),
        "legal": ("stress.no-turns",),
        "stuck": ("stress.stuck",),
        "score": ("stress.score",),
        "winners": ("stress.score",),
    },
    conservation="stress.deck",
    frozen="stress.end",
    essential=("stress.adjacent",),
    premises=_premises,
    components=_components,
    remedy=Remedy(),
    skip_reason=_skip_reason,
    question_skip_reason=_question_skip_reason,
    absent_moves=lambda rules: () if rules.pairs.allows_merging() else ("merge",),
    hints=_hints,
    chance_codes=("bad-shuffle",),
    shuffles=_shuffles,
    implied_moves=_implied_moves,
    shuffle_odds=_shuffle_odds,
)
