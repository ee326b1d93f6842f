"""The checks of Ligretto. docs/theorems.md states and argues each."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product

from ligretto_spec.protocol.game import Game
from ligretto_spec.spec.core.cards import Card, card_of
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.ligretto import invariants
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.properties import (
    FROZEN,
    Invariant,
    Properties,
    Renaming,
    Violation,
    options_for_moves,
    raised,
    seat_orders,
)

from . import graph, order, search
from .memory import Memory, Offer, act

_SIDES_IN_TURN = {"RGBY": "RGBY", "SHDC": "SHCD"}
_MOVE_OPTIONS = options_for_moves(Rules)


def _imbalance(rules: Rules, position: Position) -> str:
    deck, faults = Counter(rules.deck.cards), []
    for seat, cards in enumerate(map(Counter, invariants.cards_by_owner(position))):
        changes = {"lost": deck - cards, "gained": cards - deck}
        faults += [f"seat {seat} has {verb} {' '.join(each)}" for verb, each in changes.items() if each]
    return " and ".join(faults)


def _wrong_piles(rules: Rules, position: Position) -> str:
    alone = (replace(position, centre=(pile,)) for pile in position.centre)
    wrong = next(each for each in alone if not invariants.piles_ascend_in_one_colour(rules, each))
    return f"the centre has the pile [{' '.join(wrong.centre[0])}]"


class LigrettoProperties(Properties[Rules, Position, Move]):
    """The costly checks are made once for each value of what they depend on. docs/explore.md lists those."""

    card_invariants = (
        Invariant("conservation", invariants.cards_are_conserved, explain=_imbalance),
        Invariant("piles-ascend", invariants.piles_ascend_in_one_colour, explain=_wrong_piles),
    )
    position_invariants = (
        Invariant("score-bounds", invariants.scores_are_bounded, needs_built_in=("scoring",)),
        Invariant("winners-are-seats", invariants.winners_are_seats),
    )
    move_invariants = (
        FROZEN,
        Invariant("refusal-changes-nothing", invariants.only_misplays_are_penalised),
        Invariant("centre-grows", invariants.centre_only_grows),
        Invariant("commutation", invariants.other_seats_are_untouched, needs_built_in=_MOVE_OPTIONS),
        Invariant("score-bounds", invariants.only_a_penalty_grows_a_stack, needs_built_in=_MOVE_OPTIONS),
    )
    symmetry_name = "renaming"

    def __init__(self, game: Game[Rules, Position, Move], rules: Rules) -> None:
        super().__init__(game, rules)
        self.memory = Memory(rules)

    def moves_from(self, position: Position) -> Iterator[Move]:
        return graph.moves_from(self.memory, position)

    def identity(self, position: Position) -> bytes:
        return graph.identity(position)

    def shuffled(self, position: Position, move: Move) -> Move:
        """Of a seat's moves only a recycle takes a shuffle. Skipping the rest saves a tenth of a search."""
        return super().shuffled(position, move) if isinstance(move, Recycle) else move

    def candidates(self, position: Position, seat: int) -> Iterator[Move]:
        """Moves of every card that shows, and of the nearest ones that do not."""
        memory, player = self.memory, position.players[seat]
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

    def renamings(self, players: int) -> list[Renaming]:
        """Repeated and combined, these two give every suit and every seat each name that the theorem allows."""
        a, b, c, d = suits = tuple(_SIDES_IN_TURN[self.rules.deck.suits])
        rotation, neighbours, opposites = (
            recoloured(self.rules, dict(zip(suits, new, strict=True)))
            for new in ((b, c, d, a), (b, a, c, d), (c, b, a, d))
        )
        swap = neighbours if keeps_contrast(self.rules, neighbours) else opposites
        return list(map(Renaming, (rotation, swap), seat_orders(players)))

    def invalidity(self, position: Position) -> list[Violation]:
        known = self.memory.answers
        table = self.memory.centre(position), len(position.centre), len(position.players), position.over
        parts = [(*table, position.caller), *((each.row, each.fines < 0) for each in position.players)]
        if all(map(known.get, parts)) and invariants.cards_are_conserved(self.rules, position):
            return []
        if found := super().invalidity(position):
            return found
        for part in parts:
            known.keep(part, True)
        return []

    def of_valid_position(self, position: Position) -> Iterator[Violation]:
        memory, offers = self.memory, self.memory.offers(position)
        for offer in offers:
            if not offer.checked:
                offer.checked = True
                yield from self.legal_is_accepted(position, offer.seat, offer.legal)
                yield from self._asymmetry_of_new_acts(position, offer)
        for first, second in order.new_pairs(memory, offers):
            yield from self._of_pair(position, self.shuffled(position, first), self.shuffled(position, second))
        yield from search.of_stalemate(memory, position)
        counts = [(len(each.stack), each.fines) for each in position.players]
        if memory.first_time("scores", memory.centre(position), position.caller, *counts):
            yield from self.broken(self.position_invariants, position)

    def of_move(self, before: Position, move: Move, ruling: Ruling[Position]) -> list[Violation]:
        found = self.broken(self.move_invariants, before, move, ruling)
        if not isinstance(move, Race) or "collision" in self.own_kinds:
            return found
        if not order.race_is_an_order(self.rules, before, move, ruling):
            found.append(Violation(name="race-is-an-order", detail="the race differs from its plays made one by one"))
        return found

    def _asymmetry_of_new_acts(self, position: Position, offer: Offer) -> Iterator[Violation]:
        misplays = {act(position, offer.seat, move): move for move in offer.misplays}
        for name, move in {**offer.acts, **misplays}.items():
            if self.built_in_moves and self.memory.first_time("renaming", name):
                tried = self.shuffled(position, move)
                for violation in self.asymmetry(position, tried, judge(self.rules, position, tried)):
                    yield replace(violation, moves=(tried,))

    def _of_pair(self, position: Position, first: Move, second: Move) -> Iterator[Violation]:
        """Try two seats' legal moves in both orders and, if they are plays, as a race."""
        pair = self.rules, position, first, second
        if self.built_in_moves and order.independent(*pair) and not order.commute(*pair):
            yield Violation(name="commutation", detail="the order of the last two moves matters", moves=(first, second))
        if isinstance(first, Play) and isinstance(second, Play):
            race = Race(plays=(replace(first, at=2), replace(second, at=1)))
            try:
                ruling = judge(self.rules, position, race)
                found = self.invalidity(ruling.position) or self.of_move(position, race, ruling)
            except Exception as error:  # A policy is the user's own code, and may raise anything.
                found = [raised(error)]
            yield from (replace(violation, moves=(race,)) for violation in found)


def recoloured(rules: Rules, suits: Mapping[str, str]) -> dict[str, Card]:
    """Each card of the deck under the new name of its suit."""
    return {card: card_of(suits[card.suit], card.rank) for card in rules.deck.cards}


def keeps_contrast(rules: Rules, cards: Mapping[str, Card]) -> bool:
    """Whether building cannot tell the new suits from the old."""
    ones, twos = ([card_of(suit, rank) for suit in rules.deck.suits] for rank in (1, 2))
    contrasts = rules.building.contrasts
    return all(contrasts(one, two) == contrasts(cards[one], cards[two]) for one, two in product(ones, twos))


PROPERTIES = LigrettoProperties
