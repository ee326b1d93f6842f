"""How a position of Ligretto is set up by hand, and carried over to another deck or layout."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import read_sketch
from ligretto_spec.render.svg import Place
from ligretto_spec.spec.core.cards import HIGHEST_RANK, Card, Owned, card_of, owned
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.ligretto.moves import Build, Move, Play, Race, Refill
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.editor import Editor, Piles, field_of, seat_of

from .game import GAME
from .places import PLACES

_TWINS = ("RH", "BD", "GS", "YC")
"""Each colour with a suit, so that cards which contrast in one deck do so in the other."""


class LigrettoEditor(Editor[Rules, Position]):
    """Each seat has a deck of its own, and a centre pile is a run from its 1."""

    def pieces(self, rules: Rules, key: str) -> Sequence[str]:
        return rules.deck.cards

    def source(self, piles: Piles, card: str, key: str) -> str:
        if found := _holder(piles, card, seat_of(key)):
            return found
        raise InvalidInput(f"seat {seat_of(key)}'s {card} is in the centre. Remove it from its pile first.")

    def put(self, rules: Rules, piles: Piles, place: Place, card: str, owner: int) -> None:
        key = place[0]
        if seat_of(key) is not None:
            return super().put(rules, piles, place, card, owner)
        run = whole_pile(rules.deck, Card(card).suit)
        beneath = run[: run.index(Card(card))]
        self.remove(piles, (key, sum(Owned(each).card in beneath for each in piles[key])))
        for needed in beneath[len(piles[key]) :]:
            # The rows are what people set up first, so a card that nobody asked for comes from one last.
            holders = [source for source, cards in piles.items() if needed in cards]
            if not holders:
                raise InvalidInput(f"nobody has a {needed} left to lie beneath the {card}. Remove another pile first.")
            source = min(holders, key=lambda source: (field_of(source) == "row", seat_of(source) != owner))
            self._play(piles, source, needed, key)
        if not (top := _holder(piles, card, owner)):
            raise InvalidInput(f"seat {owner}'s {card} is in another centre pile. Choose another player's card.")
        return self._play(piles, top, Card(card), key)

    def _play(self, piles: Piles, source: str, card: Card, key: str) -> None:
        self.lift(piles, source, card, key)
        piles[key].append(owned(card, seat_of(source) or 0))

    def remove(self, piles: Piles, place: Place) -> None:
        key, index = place
        if seat_of(key) is not None:
            super().remove(piles, place)
        while seat_of(key) is None and len(piles[key]) > index:
            top = Owned(piles[key].pop())
            (piles[f"{top.owner}.hand"] or piles[f"{top.owner}.discard"] or piles[f"{top.owner}.hand"]).insert(
                0, top.card
            )

    def written(self, position: Data, piles: Piles) -> Data:
        data = super().written(position, piles)
        return data | {"centre": [pile for pile in data["centre"] if pile]}

    def carried(self, rules: Rules, position: Position, moves: Sequence[Move]) -> tuple[Position, Sequence[Move]]:
        """Colours become suits, or suits colours. Ranks and row slots are added or dropped."""
        for seat in range(len(position.players)):
            position, moves = _used_slots_first(position, moves, seat, rules.layout.slots(len(position.players)))
        suits = {suit: new for twins in _TWINS for suit in twins for new in twins if new in rules.deck.suits}
        ranks = range(1, HIGHEST_RANK + 1)
        cards: dict[str, str] = {card_of(old, rank): card_of(new, rank) for old, new in suits.items() for rank in ranks}
        sketch = GAME.wire.write_position(PLACES.refit(rules, PLACES.renamed(position, cards)))
        return read_sketch(GAME, rules, _within(rules, sketch)), PLACES.renamed(tuple(moves), cards)


def _holder(piles: Piles, card: str, seat: int | None) -> str | None:
    return next((key for key, cards in piles.items() if seat_of(key) == seat and card in cards), None)


def _used_slots_first(position: Position, moves: Sequence[Move], seat: int, kept: int) -> tuple[Position, list[Move]]:
    """Bring the slots that the moves use among the first of a row that is about to be cut short."""
    player = position.players[seat]
    single = [each for move in moves for each in (move.plays if isinstance(move, Race) else [move])]
    cards = {move.card for move in single if isinstance(move, Play | Build) and move.player == seat}
    slots = {move.slot for move in single if isinstance(move, Refill | Build) and move.player == seat}
    order = sorted(range(len(player.row)), key=lambda slot: slot not in slots and cards.isdisjoint(player.row[slot]))
    order[:kept] = sorted(order[:kept])
    moved = [
        replace(move, slot=order.index(move.slot))
        if isinstance(move, Refill | Build) and move.player == seat and move.slot in order
        else move
        for move in moves
    ]
    return position.with_player(seat, replace(player, row=tuple(player.row[slot] for slot in order))), moved


def _within(rules: Rules, data: Any) -> Any:
    """A position's JSON without the cards that the deck lacks."""
    if isinstance(data, dict):
        return {key: _within(rules, item) for key, item in data.items()}
    if isinstance(data, list):
        kept = (item for item in data if not isinstance(item, str) or item.partition("@")[0] in rules.deck.cards)
        return [_within(rules, item) for item in kept]
    return data


EDITOR = LigrettoEditor(spare=("{seat}.hand", "{seat}.discard"), has_owners=True)
