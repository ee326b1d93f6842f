"""The checks of Idiot. docs/formal/idiot.md states and argues each."""

from collections.abc import Iterator
from itertools import combinations

from ligretto_spec.spec.core.cards import SUITS, card_of
from ligretto_spec.spec.idiot import invariants
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import DEALT, PACK
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.properties import FROZEN, REFUSALS, Invariant, Properties, Renaming, Violation

from .places import PLACES

_CODE = {card: code for code, card in enumerate([None, *PACK])}.__getitem__


class IdiotProperties(Properties[Rules, Position, Move]):
    """The graph has each set of cards in one order only: another order gives the same position but for suits."""

    card_invariants = (Invariant("conservation", invariants.cards_are_conserved),)
    position_invariants = (Invariant("progress", invariants.turn_has_a_legal_move),)
    move_invariants = (
        FROZEN,
        REFUSALS,
        Invariant("one-mover", invariants.nobody_moves_out_of_turn),
        Invariant("own-cards", invariants.other_seats_are_untouched),
        Invariant("one-way", invariants.cards_move_one_way),
    )
    validity_name = "validity"
    symmetry_name = "suit-blind"

    def moves_from(self, position: Position) -> Iterator[Move]:
        for seat in range(len(position.players)):
            yield from self.game.legal_moves(self.rules, position, seat)

    def identity(self, position: Position) -> bytes:
        cards = [card for each in position.players for card in (*each.hand, None, *each.up, None, *each.down)]
        state = f"{position.turn}{position.out}{position.phase}{position.chaser}"
        return bytes(map(_CODE, [*cards, *position.stock, None, *position.pile, None])) + state.encode()

    def candidates(self, position: Position, seat: int) -> Iterator[Move]:
        player = position.players[seat]
        known = sorted(player.hand + player.up, key=PACK.index)
        for rank in dict.fromkeys(card.rank for card in known):
            equal = [card for card in known if card.rank == rank]
            yield from (Play(player=seat, cards=some) for n in range(len(equal)) for some in combinations(equal, n + 1))
        if len(player.hand) == len(player.up) == DEALT:
            yield from (Swap(player=seat, up=up) for up in combinations(known, DEALT))
        if self.rules.pick_up.choices(player):  # Otherwise the card that a pick-up names is ignored.
            yield from (PickUp(player=seat, card=card) for card in player.up)
        yield from (turn(player=seat, slot=slot) for turn in (Blind, Follow) for slot in range(DEALT))
        yield from (PickUp(player=seat), Chance(player=seat), Pass(player=seat))

    def renamings(self, players: int) -> list[Renaming]:
        return [Renaming({card: card_of(SUITS[SUITS.index(card.suit) - 1], card.rank) for card in PACK})]

    def of_valid_position(self, position: Position) -> Iterator[Violation]:
        yield from super().of_valid_position(position)
        for seat in range(len(position.players)):
            listed = self.game.legal_moves(self.rules, position, seat)
            if listed and listed != self.game.legal_moves(self.rules, _with_other_secrets(position, seat), seat):
                yield Violation(name="no-peeking", detail=f"the moves of seat {seat} depend on hidden cards")


def _with_other_secrets(position: Position, seat: int) -> Position:
    """The table with the cards that a seat cannot see moved round one place."""
    hands = [card for other, player in enumerate(position.players) if other != seat for card in player.hand]
    secret = [*position.stock, *hands, *(card for player in position.players for card in player.down if card)]
    return PLACES.renamed(position, dict(zip(secret, secret[1:] + secret[:1], strict=True)))


PROPERTIES = IdiotProperties
