"""What holds of every position and every ruling, whoever wrote the policies."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.policies.misplay import UnderStack
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.scoring import scores, winners
from ligretto_spec.spec.ligretto.validity import check_position
from ligretto_spec.support.properties import Violation, raised

from .memory import Memory, Offer

MISPLAYS = frozenset({"needs-one", "pile-complete", "wrong-colour", "wrong-number"})


def invalidity(memory: Memory, position: Position) -> list[Violation]:
    """Each seat has its whole deck once, the centre's piles ascend, and the position is valid in all else."""
    deck, centre = memory.rules.deck, memory.centre(position)
    owned = [[*each.stack, *each.hand, *each.discard, *chain(*each.row)] for each in position.players]
    for card in chain(*position.centre):
        if card.owner < len(owned):
            owned[card.owner].append(card.card)
    for seat, cards in enumerate(owned):
        if len(cards) != len(deck.cards) or deck.number.keys() != set(cards):
            return [Violation(name="conservation", detail=f"seat {seat} {_imbalance(Counter(cards), memory.rules)}")]
    rest = [(each.row, each.fines < 0) for each in position.players]
    flags = centre, len(position.centre), len(rest), position.over, position.caller
    if memory.answers.get(flags) and all(map(memory.answers.get, rest)):
        return []
    for pile in position.centre:
        if not pile or tuple(card.card for card in pile) != whole_pile(deck, pile[0].card.suit)[: len(pile)]:
            return [Violation(name="piles-ascend", detail=f"the centre has the pile [{' '.join(pile)}]")]
    try:
        check_position(memory.rules, position)
    except InvalidInput as error:
        return [Violation(name="preservation", detail=str(error))]
    for key in (flags, *rest):
        memory.answers.keep(key, True)
    return []


def _imbalance(cards: Counter[str], rules: Rules) -> str:
    lost, extra = Counter[str](rules.deck.cards) - cards, cards - Counter[str](rules.deck.cards)
    return " and ".join(f"has {verb} {' '.join(each)}" for verb, each in (("lost", lost), ("gained", extra)) if each)


def of_ruling(memory: Memory, before: Position, move: Move, ruling: Ruling[Position]) -> list[Violation]:
    """What one move may change, and what it may not."""
    after, faults = ruling.position, {}
    if before.over and (ruling.code != "round-over" or after != before):
        faults["frozen"] = "a move counted after the end of the round"
    if not ruling.legal and ruling.code not in MISPLAYS and after != before:
        faults["refusal-changes-nothing"] = f"the refusal {ruling.code} changed the position"
    landed = sum(play.legal for play in ruling.plays) if ruling.plays else ruling.legal and isinstance(move, Play)
    if (landed or after.centre is not before.centre) and not _has_grown(before, after, landed):
        faults["centre-grows"] = "the centre changed by more or less than the cards that landed"
    if memory.plain_moves and not isinstance(move, Race | Remedy):
        seat = move.player
        if after.players[:seat] != before.players[:seat] or after.players[seat + 1 :] != before.players[seat + 1 :]:
            faults["commutation"] = f"a move by seat {seat} changed another seat's cards"
        may_grow = ruling.code in MISPLAYS and isinstance(memory.rules.misplay, UnderStack)
        if len(after.players[seat].stack) > len(before.players[seat].stack) + may_grow:
            faults["score-bounds"] = f"the stack of seat {seat} grew"
    return [Violation(name=name, detail=detail) for name, detail in faults.items()] if faults else []


def _has_grown(before: Position, after: Position, by: int) -> bool:
    piles = {pile[0]: pile for pile in after.centre if pile}
    kept = all(piles.get(pile[0], ())[: len(pile)] == pile for pile in before.centre)
    return kept and sum(map(len, after.centre)) == sum(map(len, before.centre)) + by


def legal_is_accepted(memory: Memory, position: Position, offer: Offer) -> Iterator[Violation]:
    """`legal_moves` lists, once each, exactly those of a seat's moves that `judge` accepts."""
    listed = set(offer.legal)
    if len(listed) < len(offer.legal):
        yield Violation(name="legal-is-accepted", detail=f"a move of seat {offer.seat} is listed twice")
    for move in dict.fromkeys([*offer.legal, *_candidates(memory, position, offer.seat)]):
        tried = with_an_order(position, move)
        try:
            ruling = judge(memory.rules, position, tried)
            found = of_ruling(memory, position, tried, ruling)
            if "misplay" in memory.own_kinds and ruling.code in MISPLAYS:
                found += invalidity(memory, ruling.position)
        except Exception as error:  # A policy is the user's own code, and may raise anything.
            yield raised(error, tried)
            continue
        if ruling.legal != (move in listed):
            detail = "accepted, but not listed" if ruling.legal else f"listed, but refused ({ruling.code})"
            found.append(Violation(name="legal-is-accepted", detail=f"the last move is {detail}"))
        yield from (Violation(name=each.name, detail=each.detail, moves=(tried,)) for each in found)


def with_an_order(position: Position, move: Move) -> Move:
    """The move as `judge` needs it: a recycle is listed without its shuffle."""
    return Recycle(player=move.player, hand=position.players[move.player].discard) if type(move) is Recycle else move


def _candidates(memory: Memory, position: Position, seat: int) -> Iterator[Move]:
    """Moves of every card that shows, and of the nearest ones that do not.

    A play is new for each card, place and centre; a build for each card, place and row.
    """
    player = position.players[seat]
    piles = {"stack": player.stack[::-1][:2], "discard": player.discard[::-1][:2], "hand": player.hand[-1:]}
    places = [(card, name, depth) for name, pile in piles.items() for depth, card in enumerate(pile)]
    places += [(card, "row", depth) for pile in player.row for depth, card in enumerate(pile[::-1])]
    centre, slots = memory.centre(position), range(len(player.row))
    for card, *place in places:
        if memory.first_time("plays", seat, card, *place, centre, position.over):
            tops = (None, *(pile[-1] for pile in position.centre))
            yield from (Play(player=seat, card=card, onto=top) for top in tops)
        if memory.first_time("builds", seat, card, *place, player.row, position.over):
            yield from (Build(player=seat, card=card, slot=slot) for slot in slots)
    yield from (Refill(player=seat, slot=slot) for slot in slots)
    yield from (Flip(player=seat), Recycle(player=seat), Call(player=seat))


def score_bounds(rules: Rules) -> tuple[int, int]:
    """No valid position scores less or more than this, before fines."""
    worth, cards, suits = rules.scoring, len(rules.deck.cards), len(rules.deck.suits)
    least, most = (
        cards * pick(0, worth.centre, worth.stack) + suits * pick(0, worth.ten) + pick(0, worth.out)
        for pick in (min, max)
    )
    return least, most


def of_scores(memory: Memory, position: Position) -> Iterator[Violation]:
    """Scores keep within their bounds, and a match of this one round is won by seats of the table, if at all."""
    counts = [(len(each.stack), each.fines) for each in position.players]
    if not memory.first_time("scores", memory.centre(position), position.caller, *counts):
        return
    points = scores(memory.rules, position)
    least, most = score_bounds(memory.rules)
    for seat, player in enumerate(position.players):
        if "scoring" not in memory.own_kinds and not least <= points[seat] + player.fines <= most:
            yield Violation(name="score-bounds", detail=f"seat {seat} scores {points[seat]}, not {least} to {most}")
    won = winners(memory.rules, [points])
    if won != tuple(seat for seat in range(len(points)) if seat in won):
        yield Violation(name="winners-are-seats", detail=f"the scores {list(points)} are won by {list(won)}")
