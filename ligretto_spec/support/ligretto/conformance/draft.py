"""A position under construction, as plain JSON. Every edit keeps each deck whole."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import pairwise, product
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Owned, names
from ligretto_spec.spec.ligretto.build import build_misfit
from ligretto_spec.spec.ligretto.policies.stack import AtOnce, OnEmpty
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules

from ..game import GAME

IN_PLAY = ("row", "stack", "discard")


class Miss(Exception):
    """The cards at hand do not allow what was wanted."""


def face(card: str) -> str:
    """A centre card without its owner."""
    return card.partition("@")[0]


def owner(card: str) -> int:
    """The seat of a centre card."""
    return Owned(card).owner


def run_of(rules: Rules, suit: str) -> list[str]:
    """A suit's cards in the order of a finished pile."""
    start = rules.deck.suits.index(suit) * rules.deck.ranks
    return names(rules.deck.cards[start : start + rules.deck.ranks])


def keeps_gaps(rules: Rules) -> bool:
    """Whether a gap can lie beside a stack."""
    return not isinstance(rules.refill, AtOnce)


def outlasts_a_stack(rules: Rules) -> bool:
    """Whether a round can go on with an empty stack."""
    return not isinstance(rules.ending, OnEmpty)


@lru_cache(maxsize=64)
def building_pairs(rules: Rules) -> frozenset[tuple[str, str]]:
    pairs = product(rules.deck.cards, repeat=2) if rules.building.draws_on() else ()
    return frozenset((card, top) for card, top in pairs if not build_misfit(rules, card, top))


class Draft:
    """A position that can be edited."""

    def __init__(self, rules: Rules, position: Data) -> None:
        self.rules = rules
        self.players = [_copied(player) for player in position["players"]]
        self.centre: list[list[str]] = [list(pile) for pile in position["centre"]]
        self.state: Data = {key: value for key, value in position.items() if key not in ("players", "centre")}

    @property
    def json(self) -> Data:
        """The position as it stands. It shares its lists with the draft."""
        return {"players": self.players, "centre": self.centre, **self.state}

    def position(self) -> Position:
        """The position as the engine holds it; `InvalidInput` if it is not valid."""
        return GAME.wire.read_position(self.rules, self.json)

    def play(self, *moves: Data) -> Data:
        """The question what follows these moves."""
        return {"op": "play", "position": self.json, "moves": list(moves)}

    def piles(self, seat: int) -> list[list[str]]:
        """All of a seat's own piles."""
        player = self.players[seat]
        return [player["stack"], *player["row"], player["hand"], player["discard"]]

    def pile_of(self, seat: int, card: str) -> list[str]:
        """The seat's own pile in which a card lies."""
        for pile in self.piles(seat):
            if card in pile:
                return pile
        raise Miss

    def holds(self, seat: int, card: str) -> bool:
        """Whether a card has not yet gone to the centre."""
        return any(card in pile for pile in self.piles(seat))

    def swap(self, seat: int, card: str, pile: list[str], index: int) -> None:
        """Exchange a card with the one at a place, and take apart any row pile that this spoils."""
        home = self.pile_of(seat, card)
        home[home.index(card)], pile[index] = pile[index], card
        for slot in self.players[seat]["row"]:
            while len(slot) > 1 and any(self.misfits(upper, lower) for lower, upper in pairwise(slot)):
                self.give(seat, [slot.pop(0)])

    def misfits(self, card: str, top: str) -> bool:
        """Whether a card may not lie on another in the row."""
        return (card, top) not in self._pairs

    @cached_property
    def _pairs(self) -> frozenset[tuple[str, str]]:
        return building_pairs(self.rules)

    def bring(self, seat: int, card: str, source: str, slot: int = 0, depth: int = 0) -> None:
        """Put a card on top of the stack, hand, discard or a slot; or that many cards deep in it."""
        player = self.players[seat]
        pile = player["row"][slot % len(player["row"])] if source == "row" else player[source]
        while len(pile) <= depth:
            pile.insert(0, self.draw(seat, but=pile))
        self.swap(seat, card, pile, -1 - depth)

    def draw(self, seat: int, but: list[str] | None = None) -> str:
        """Take a card that matters little: the lowest of the hand, or of the discard."""
        player = self.players[seat]
        pile: list[str] = max((player[name] for name in ("hand", "discard") if player[name] is not but), key=len)
        if not pile:
            raise Miss
        return pile.pop(0)

    def give(self, seat: int, cards: Iterable[str]) -> None:
        """Put cards where they matter little, keeping an empty hand or discard empty."""
        player = self.players[seat]
        max(player["hand"], player["discard"], key=len)[:0] = cards

    def resize(self, seat: int, name: str, size: int) -> None:
        """Give the stack, the hand or the discard so many cards, as far as there are any, keeping its top."""
        player = self.players[seat]
        pile, other = player[name], player["discard" if name == "hand" else "hand"]
        spare = pile[: max(0, len(pile) - size)]
        del pile[: len(spare)]
        if name == "stack":
            self.give(seat, spare)
        else:
            other[:0] = spare
        while len(pile) < size and (other or (name == "stack" and player["discard"])):
            pile.insert(0, self.draw(seat, but=pile))

    def clear(self, seat: int, slot: int) -> None:
        """Make a gap."""
        pile = self.players[seat]["row"][slot]
        self.give(seat, pile)
        pile.clear()

    def underlay(self, seat: int, slot: int, rng: Random) -> bool:
        """Slide a card of the hand or discard beneath a row pile, if one may lie there."""
        player, lowest = self.players[seat], self.players[seat]["row"][slot][:1]
        fitting = [card for card in player["hand"] + player["discard"] if lowest and not self.misfits(lowest[0], card)]
        if fitting:
            card = rng.choice(fitting)
            self.pile_of(seat, card).remove(card)
            player["row"][slot].insert(0, card)
        return bool(fitting)

    def take_back(self, pile: list[str], keep: int = 0) -> None:
        """Return a centre pile's cards to their owners, but for the lowest few."""
        while len(pile) > keep:
            self.give(owner(pile[-1]), [face(pile.pop())])
        self.centre = [each for each in self.centre if each]

    def finish(self, caller: int) -> None:
        """End the round with this seat's call."""
        self.resize(caller, "stack", 0)
        self.state |= {"over": True, "caller": caller}


def _copied(player: Data) -> Data:
    piles = {name: list(player[name]) for name in ("stack", "hand", "discard")}
    return {**player, **piles, "row": [list(pile) for pile in player["row"]]}
