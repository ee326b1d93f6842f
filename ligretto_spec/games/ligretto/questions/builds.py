"""Questions about building on the row."""

from random import Random

from ligretto_spec.core.cards import names
from ligretto_spec.core.data import Data

from ..engine.policies.building import NoBuilding
from ..engine.policies.deck import whole_pile
from ..engine.rules import Rules
from .draft import IN_PLAY, Draft, Miss, building_pairs, keeps_gaps, outlasts_a_stack
from .plays import aimed, any_seat
from .tables import table


def _move(seat: int, card: str, slot: int) -> Data:
    return {"do": "build", "player": seat, "card": card, "slot": slot}


def cover(draft: Draft, seat: int, card: str, chance: Random) -> bool:
    """Put a card of the hand or the discard on a row card, if it is a top and one may lie there."""
    player, pile = draft.players[seat], draft.pile_of(seat, card)
    fitting = [each for each in player["hand"] + player["discard"] if not draft.misfits(each, card)]
    if not fitting or pile[-1] != card or not any(pile is slot for slot in player["row"]):
        return False
    draft.pile_of(seat, chosen := chance.choice(fitting)).remove(chosen)
    pile.append(chosen)
    return True


def _staged(rules: Rules, chance: Random, players: int) -> tuple[Draft, Data]:
    """A card from anywhere, perhaps covered, for a top that is one higher or nearly so, or for a gap."""
    seat, ranks, slots = any_seat(chance, players), rules.deck.ranks, rules.layout.slots(players)
    number = chance.choice([0, ranks - 2, ranks - 1, *(chance.randrange(ranks) for _ in range(4))])
    higher = (number + chance.choice([1] * 9 + [2, 2, 3, 0, -1])) % ranks
    suits = chance.sample(rules.deck.suits, 2) if chance.random() < 0.88 else [chance.choice(rules.deck.suits)] * 2
    card, top = names([whole_pile(rules.deck, suits[0])[number], whole_pile(rules.deck, suits[1])[higher]])
    if card == top:
        raise Miss
    draft = table(rules, chance, players, kept=[(seat, card), (seat, top)], others=chance.choice([0, 2]))
    slot, source = chance.randrange(slots), chance.choice([*IN_PLAY * 4, "row", "row", "row", "hand"])
    draft.bring(seat, top, "row", slot)
    buried = int(source in ("stack", "discard") and chance.random() < 0.08)
    draft.bring(seat, card, source, slot + chance.randrange(1, max(2, slots)), buried)
    _deepen(draft, seat, top, chance.choice([0, 0, 0, 1, 2, 4]), chance)
    _deepen(draft, seat, card, chance.choice([0, 0, 1, 2]), chance)
    if source == "row" and chance.random() < 0.5 and cover(draft, seat, card, chance) and chance.random() < 0.4:
        cover(draft, seat, draft.pile_of(seat, card)[-1], chance)
    if chance.random() < 0.15:
        draft.resize(seat, "stack", 1)
    if chance.random() < 0.25:
        _open_gap(draft, seat, slot, spent=source != "stack" and chance.random() < 0.4)
    if source == "row" and chance.random() < 0.05:
        slot = next((index for index, pile in enumerate(draft.players[seat]["row"]) if card in pile), slot)
    return draft, _move(seat, card, slots if chance.random() < 0.01 else slot)


def _first_build(rules: Rules, chance: Random, players: int) -> tuple[Draft, Data]:
    """A card that fits, at a table with no row piles yet: the only sort that rules without building share."""
    seat, slots = any_seat(chance, players), rules.layout.slots(players)
    card, top = chance.choice(sorted(building_pairs(rules)))
    draft = table(rules.replace(building=NoBuilding()), chance, players, kept=[(seat, card), (seat, top)])
    slot, source = chance.randrange(slots), chance.choice(sorted(rules.building.draws_on()))
    draft.bring(seat, top, "row", slot)
    draft.bring(seat, card, source, slot + 1)
    return draft, _move(seat, card, slot)


def _deepen(draft: Draft, seat: int, card: str, by: int, chance: Random) -> None:
    """Slide cards beneath a row card."""
    for slot, pile in enumerate(draft.players[seat]["row"]):
        for _ in range(by * (card in pile)):
            draft.underlay(seat, slot, chance)


def _open_gap(draft: Draft, seat: int, slot: int, *, spent: bool) -> None:
    if (spent or not keeps_gaps(draft.rules)) and outlasts_a_stack(draft.rules):
        draft.resize(seat, "stack", 0)
    if keeps_gaps(draft.rules) or not draft.players[seat]["stack"]:
        draft.clear(seat, slot)


def build(rules: Rules, chance: Random, players: int) -> Data | None:
    """A build that is legal, or nearly. Rules with no building get few, and only to see that nothing moves."""
    if not rules.building.draws_on() and chance.random() < 0.97:
        return None
    is_first = bool(building_pairs(rules)) and chance.random() < 0.15
    draft, move = (_first_build if is_first else _staged)(rules, chance, players)
    if chance.random() < 0.04:
        draft.finish((move["player"] + 1) % players)
    if chance.random() < (0.35 if is_first else 0.12):
        return {"op": "legal", "position": draft.json, "player": move["player"]}
    return draft.play(move)


def from_a_pile(rules: Rules, chance: Random, players: int) -> Data | None:
    """A card to the centre from a row pile: its top, or a covered card with the run that lies on it."""
    if not rules.building.draws_on():
        return None
    draft, move = aimed(rules, chance, players, fitting=chance.random() < 0.8, source="row")
    seat, card = move["player"], move["card"]
    slot = next(index for index, pile in enumerate(draft.players[seat]["row"]) if card in pile)
    piled = cover(draft, seat, card, chance) if chance.random() < 0.5 else draft.underlay(seat, slot, chance)
    return draft.play(move) if piled else None
