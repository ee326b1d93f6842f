"""Random positions from the middle of a round."""

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import names
from ligretto_spec.spec.ligretto.policies.misplay import Fine, UnderStack
from ligretto_spec.spec.ligretto.policies.stalemate import FlipSingles
from ligretto_spec.spec.ligretto.rules import Rules

from .draft import Draft, Miss, keeps_gaps, run_of

_MOST_SEATS_LATE = 3


def table(
    rules: Rules,
    rng: Random,
    players: int,
    piles: Sequence[tuple[str, int]] = (),
    kept: Iterable[tuple[int, str]] = (),
    others: int | None = None,
) -> Draft:
    """A position from the middle of a round.

    Its first centre piles have the suits and heights of `piles`, and no `kept` card of a seat is in the centre.
    """
    deck, draw = names(rules.deck.cards), rng.random
    # Sorting by a random key is a shuffle, and several times quicker than Random's.
    cards = [sorted(deck, key=lambda _: draw()) for _ in range(players)]
    centre = _Centre(rules, rng, cards, set(kept))
    for suit, height in piles:
        if centre.lay(suit, height) < height:
            raise Miss
    if others is None and players <= _MOST_SEATS_LATE and rng.random() < 0.12:
        # Late in a round, hands and discards are down to a card or two.
        for suit in rng.sample([*rules.deck.suits] * players, 4 * players):
            centre.lay(suit, rules.deck.ranks - rng.choice([0, 1, 1, 2]))
    many = rng.randint(0, 4 * players) if rng.random() < 0.15 else rng.randint(0, 5)
    for _ in range(many if others is None else others):
        top = rules.deck.ranks if rng.random() < 0.12 else rng.randint(1, rules.deck.ranks)
        centre.lay(rng.choice(rules.deck.suits), min(top, 3) if many > 8 else top)
    seats = [_seat(rules, rng, own, rules.layout.slots(players)) for own in cards]
    draft = Draft(rules, {"players": seats, "centre": centre.piles, "over": False})
    if isinstance(rules.stalemate, FlipSingles) and rng.random() < 0.2:
        draft.state["singles"] = True
    # Half of the tables have single cards in the row, and so are valid under any building.
    for seat in range(min(players, 4) if rules.building.draws_on() and rng.random() < 0.5 else 0):
        for slot in range(rules.layout.slots(players)):
            while rng.random() < 0.35 and draft.underlay(seat, slot, rng):
                pass
    return draft


class _Centre:
    def __init__(self, rules: Rules, rng: Random, cards: list[list[str]], kept: set[tuple[int, str]]) -> None:
        self.piles: list[list[str]] = []
        self._rules, self._chance, self._cards, self._kept = rules, rng, cards, kept
        self._fewest = rules.layout.slots(len(cards)) + min(4, rules.deck.ranks - 1)

    def lay(self, suit: str, height: int) -> int:
        """Add a pile from any seats' cards, and say how high it got."""
        pile = []
        for card in run_of(self._rules, suit)[:height]:
            if (owner := self._owner(card)) is None:
                break
            self._cards[owner].remove(card)
            pile.append(f"{card}@{owner}")
        self.piles += [pile] * bool(pile)
        return len(pile)

    def _owner(self, card: str) -> int | None:
        """Any seat that can spare the card."""
        first = int(self._chance.random() * len(self._cards))
        for seat in chain(range(first, len(self._cards)), range(first)):
            if len(own := self._cards[seat]) > self._fewest and card in own and (seat, card) not in self._kept:
                return seat
        return None


def _seat(rules: Rules, rng: Random, cards: list[str], slots: int) -> Data:
    gaps = rng.choice([0.06] * 24 + [0.9]) if keeps_gaps(rules) else 0
    row = [[] if rng.random() < gaps else [cards.pop()] for _ in range(slots)]
    full, luck = rules.layout.stack, rng.random()
    grown = full + rng.randint(1, 2) if luck < 0.08 and isinstance(rules.misplay, UnderStack) else full
    height = min(len(cards), grown if luck < 0.5 else rng.randint(1, full))
    pool = len(cards) - height
    few = min(rng.choice((1, 2, 3)), pool)
    split = height + (rng.choice((0, 0, few, pool - few, pool)) if rng.random() < 0.6 else rng.randint(0, pool))
    seat: Data = {"stack": cards[:height], "row": row, "hand": cards[split:], "discard": cards[height:split]}
    if isinstance(rules.misplay, Fine) and rng.random() < 0.3:
        seat["fines"] = rules.misplay.points * rng.randint(1, 3)
    return seat
