"""Renaming colours or seats changes no ruling."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ligretto_spec.protocol.writing import write_ruling
from ligretto_spec.spec.core.cards import Card, Cards, Owned, card_of, owned
from ligretto_spec.spec.ligretto.moves import Build, Move, Play, Race, Recycle, Remedy
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.properties import Violation

from .invariants import with_an_order
from .memory import Memory, Offer, act

_SIDES_IN_TURN = {"RGBY": "RGBY", "SHDC": "SHCD"}


@dataclass(frozen=True, kw_only=True)
class Renaming:
    """A new name for each suit, and a new number for each seat."""

    suits: Mapping[str, str]
    seats: Sequence[int]

    def card(self, card: Card) -> Card:
        """The card in its new suit."""
        return card_of(self.suits[card.suit], card.rank)

    def pile(self, cards: Cards) -> Cards:
        """Each card in its new suit."""
        return tuple(map(self.card, cards))

    def owned(self, card: Owned) -> Owned:
        """A centre card, with its owner's new seat."""
        return owned(self.card(card.card), self.seats[card.owner])

    def position(self, position: Position) -> Position:
        """The same table under the new names."""
        players = [position.players[self.seats.index(seat)] for seat in range(len(self.seats))]
        return replace(
            position,
            players=tuple(map(self._player, players)),
            centre=tuple(tuple(map(self.owned, pile)) for pile in position.centre),
            caller=None if position.caller is None else self.seats[position.caller],
        )

    def _player(self, player: Player) -> Player:
        stack, hand, discard, *row = map(self.pile, (player.stack, player.hand, player.discard, *player.row))
        return Player(stack=stack, row=tuple(row), hand=hand, discard=discard, fines=player.fines)

    def move(self, move: Move) -> Move:
        """The same move under the new names."""
        match move:
            case Play():
                return self._play(move)
            case Race():
                return Race(plays=tuple(map(self._play, move.plays)))
            case Remedy(hands=hands):
                if hands is None or len(hands) != len(self.seats):
                    return move
                return Remedy(hands=tuple(self.pile(hands[self.seats.index(seat)]) for seat in range(len(hands))))
            case Recycle():
                return Recycle(player=self.seats[move.player], hand=move.hand and self.pile(move.hand))
            case Build():
                return Build(player=self.seats[move.player], card=self.card(move.card), slot=move.slot)
            case _:
                return replace(move, player=self.seats[move.player])

    def _play(self, play: Play) -> Play:
        onto = None if play.onto is None else self.owned(play.onto)
        return Play(player=self.seats[play.player], card=self.card(play.card), onto=onto, at=play.at)


def keeps_contrast(rules: Rules, suits: Mapping[str, str]) -> bool:
    """Whether building cannot tell the new suits from the old."""
    contrasts = rules.building.contrasts
    return all(
        contrasts(card_of(this, 1), card_of(that, 2)) == contrasts(card_of(suits[this], 1), card_of(suits[that], 2))
        for this, that in product(suits, repeat=2)
    )


def changes_ruling(rules: Rules, position: Position, move: Move, renaming: Renaming) -> bool:
    """Whether the renamed move is judged otherwise in the renamed position, or leads elsewhere."""
    ruling = judge(rules, position, move)
    other = judge(rules, renaming.position(position), renaming.move(move))
    return write_ruling(other) != write_ruling(ruling) or other.position != renaming.position(ruling.position)


def of_offer(memory: Memory, position: Position, offer: Offer) -> Iterator[Violation]:
    """The theorem for a seat's legal moves and misplays, once for each `act`."""
    if not memory.plain_moves:
        return
    for name, move in {**offer.acts, **{act(position, offer.seat, move): move for move in offer.misplays}}.items():
        if memory.first_time("renaming", name):
            tried = with_an_order(position, move)
            for renaming in _generators(memory.rules, len(position.players)):
                if changes_ruling(memory.rules, position, tried, renaming):
                    detail = f"the last move is judged otherwise under {renaming}"
                    yield Violation(name="renaming", detail=detail, moves=(tried,))


def _generators(rules: Rules, players: int) -> list[Renaming]:
    """Two renamings that, repeated and combined, give every suit and every seat each name that the theorem allows."""
    a, b, c, d = suits = tuple(_SIDES_IN_TURN[rules.deck.suits])
    swap = dict(zip(suits, (b, a, c, d), strict=True))
    if not keeps_contrast(rules, swap):
        swap = dict(zip(suits, (c, b, a, d), strict=True))
    return [
        Renaming(suits=dict(zip(suits, (b, c, d, a), strict=True)), seats=(*range(1, players), 0)),
        Renaming(suits=swap, seats=(1, 0, *range(2, players))),
    ]
