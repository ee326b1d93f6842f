"""Questions about building on the row."""

from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import names
from ligretto_spec.spec.ligretto.policies.building import NoBuilding
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.rules import Rules

from .draft import IN_PLAY, Draft, Miss, building_pairs, keeps_gaps, outlasts_a_stack
from .plays import aimed, any_seat
from .tables import table


def _move(seat: int, card: str, slot: int) -> Data:
    return {"do": "build", "player": seat, "card": card, "slot": slot}


def cover(draft: Draft, seat: int, card: str, rng: Random) -> bool:
    """Put a card of the hand or the discard on a row card, if it is a top and one may lie there."""
    player, pile = draft.players[seat], draft.pile_of(seat, card)
    fitting = [each for each in player["hand"] + player["discard"] if not draft.misfits(each, card)]
    if not fitting or pile[-1] != card or not any(pile is slot for slot in player["row"]):
        return False
    draft.pile_of(seat, chosen := rng.choice(fitting)).remove(chosen)
    pile.append(chosen)
    return True


def _staged(rules: Rules, rng: Random, players: int) -> tuple[Draft, Data]:
    """A card from anywhere, perhaps covered, for a top that is one higher or nearly so, or for a gap."""
    seat, ranks, slots = any_seat(rng, players), rules.deck.ranks, rules.layout.slots(players)
    number = rng.choice([0, ranks - 2, ranks - 1, *(rng.randrange(ranks) for _ in range(4))])
    higher = (number + rng.choice([1] * 9 + [2, 2, 3, 0, -1])) % ranks
    suits = rng.sample(rules.deck.suits, 2) if rng.random() < 0.88 else [rng.choice(rules.deck.suits)] * 2
    card, top = names([whole_pile(rules.deck, suits[0])[number], whole_pile(rules.deck, suits[1])[higher]])
    if card == top:
        raise Miss
    draft = table(rules, rng, players, kept=[(seat, card), (seat, top)], others=rng.choice([0, 2]))
    slot, source = rng.randrange(slots), rng.choice([*IN_PLAY * 4, "row", "row", "row", "hand"])
    draft.bring(seat, top, "row", slot)
    buried = int(source in ("stack", "discard") and rng.random() < 0.08)
    draft.bring(seat, card, source, slot + rng.randrange(1, max(2, slots)), buried)
    _deepen(draft, seat, top, rng.choice([0, 0, 0, 1, 2, 4]), rng)
    _deepen(draft, seat, card, rng.choice([0, 0, 1, 2]), rng)
    if source == "row" and rng.random() < 0.5 and cover(draft, seat, card, rng) and rng.random() < 0.4:
        cover(draft, seat, draft.pile_of(seat, card)[-1], rng)
    if rng.random() < 0.15:
        draft.resize(seat, "stack", 1)
    if rng.random() < 0.25:
        _open_gap(draft, seat, slot, spent=source != "stack" and rng.random() < 0.4)
    if source == "row" and rng.random() < 0.05:
        slot = next((index for index, pile in enumerate(draft.players[seat]["row"]) if card in pile), slot)
    return draft, _move(seat, card, slots if rng.random() < 0.01 else slot)


def _first_build(rules: Rules, rng: Random, players: int) -> tuple[Draft, Data]:
    """A card that fits, at a table with no row piles yet: the only sort that rules without building share."""
    seat, slots = any_seat(rng, players), rules.layout.slots(players)
    card, top = rng.choice(sorted(building_pairs(rules)))
    draft = table(rules.replace(building=NoBuilding()), rng, players, kept=[(seat, card), (seat, top)])
    slot, source = rng.randrange(slots), rng.choice(sorted(rules.building.draws_on()))
    draft.bring(seat, top, "row", slot)
    draft.bring(seat, card, source, slot + 1)
    return draft, _move(seat, card, slot)


def _deepen(draft: Draft, seat: int, card: str, by: int, rng: Random) -> None:
    """Slide cards beneath a row card."""
    for slot, pile in enumerate(draft.players[seat]["row"]):
        for _ in range(by * (card in pile)):
            draft.underlay(seat, slot, rng)


def _open_gap(draft: Draft, seat: int, slot: int, *, spent: bool) -> None:
    if (spent or not keeps_gaps(draft.rules)) and outlasts_a_stack(draft.rules):
        draft.resize(seat, "stack", 0)
    if keeps_gaps(draft.rules) or not draft.players[seat]["stack"]:
        draft.clear(seat, slot)


def build(rules: Rules, rng: Random, players: int) -> Data | None:
    """A build that is legal, or nearly. Rules with no building get few, and only to see that nothing moves."""
    if not rules.building.draws_on() and rng.random() < 0.97:
        return None
    is_first = bool(building_pairs(rules)) and rng.random() < 0.15
    draft, move = (_first_build if is_first else _staged)(rules, rng, players)
    if rng.random() < 0.04:
        draft.finish((move["player"] + 1) % players)
    if rng.random() < (0.35 if is_first else 0.12):
        return {"op": "legal", "position": draft.json, "player": move["player"]}
    return draft.play(move)


def from_a_pile(rules: Rules, rng: Random, players: int) -> Data | None:
    """A card to the centre from a row pile: its top, or a covered card with the run that lies on it."""
    if not rules.building.draws_on():
        return None
    draft, move = aimed(rules, rng, players, fitting=rng.random() < 0.8, source="row")
    seat, card = move["player"], move["card"]
    slot = next(index for index, pile in enumerate(draft.players[seat]["row"]) if card in pile)
    piled = cover(draft, seat, card, rng) if rng.random() < 0.5 else draft.underlay(seat, slot, rng)
    return draft.play(move) if piled else None
