"""Random positions from the middle of a round."""

from collections.abc import Iterable, Sequence
from random import Random

from ligretto_spec.core.cards import names
from ligretto_spec.core.data import Data

from ..engine.policies.misplay import Fine, UnderStack
from ..engine.policies.stalemate import FlipSingles
from ..engine.rules import Rules
from .draft import Draft, Miss, keeps_gaps

_MOST_SEATS_LATE = 3


def table(
    rules: Rules,
    chance: Random,
    players: int,
    piles: Sequence[tuple[str, int]] = (),
    kept: Iterable[tuple[int, str]] = (),
    others: int | None = None,
) -> Draft:
    """A position from the middle of a round.

    Its first centre piles have the suits and heights of `piles`, and no `kept` card of a seat is in the centre.
    """
    deck, draw = names(rules.deck.cards), chance.random
    # Sorting by a random key is a shuffle, and several times quicker than Random's.
    cards = [sorted(deck, key=lambda _: draw()) for _ in range(players)]
    centre = _Centre(rules, chance, cards, set(kept))
    for suit, height in piles:
        if centre.lay(suit, height) < height:
            raise Miss
    if others is None and players <= _MOST_SEATS_LATE and chance.random() < 0.12:
        # Late in a round, hands and discards are down to a card or two.
        for suit in chance.sample([*rules.deck.suits] * players, 4 * players):
            centre.lay(suit, rules.deck.ranks - chance.choice([0, 1, 1, 2]))
    many = chance.randint(0, 4 * players) if chance.random() < 0.15 else chance.randint(0, 5)
    for _ in range(many if others is None else others):
        top = rules.deck.ranks if chance.random() < 0.12 else chance.randint(1, rules.deck.ranks)
        centre.lay(chance.choice(rules.deck.suits), min(top, 3) if many > 8 else top)
    seats = [_seat(rules, chance, own, rules.layout.slots(players)) for own in cards]
    draft = Draft(rules, {"players": seats, "centre": centre.piles, "over": False})
    if isinstance(rules.stalemate, FlipSingles) and chance.random() < 0.2:
        draft.state["singles"] = True
    # Half of the tables have single cards in the row, and so are valid under any building.
    for seat in range(min(players, 4) if rules.building.draws_on() and chance.random() < 0.5 else 0):
        for slot in range(rules.layout.slots(players)):
            while chance.random() < 0.35 and draft.underlay(seat, slot, chance):
                pass
    return draft


class _Centre:
    def __init__(self, rules: Rules, chance: Random, cards: list[list[str]], kept: set[tuple[int, str]]) -> None:
        self.piles: list[list[str]] = []
        self._rules, self._chance, self._cards, self._kept = rules, chance, cards, kept
        self._fewest = rules.layout.slots(len(cards)) + min(4, rules.deck.ranks - 1)

    def lay(self, suit: str, height: int) -> int:
        """Add a pile from any seats' cards, and say how high it got."""
        pile, players = [], len(self._cards)
        for card in self._rules.deck.run(suit)[:height]:
            first = self._chance.randrange(players)
            seats = (seat % players for seat in range(first, first + players))
            owner = next((seat for seat in seats if self._spares(seat, card)), None)
            if owner is None:
                break
            self._cards[owner].remove(card)
            pile.append(f"{card}@{owner}")
        self.piles += [pile] * bool(pile)
        return len(pile)

    def _spares(self, seat: int, card: str) -> bool:
        own = self._cards[seat]
        return len(own) > self._fewest and (seat, card) not in self._kept and card in own


def _seat(rules: Rules, chance: Random, cards: list[str], slots: int) -> Data:
    gaps = chance.choice([0.06] * 24 + [0.9]) if keeps_gaps(rules) else 0
    row = [[] if chance.random() < gaps else [cards.pop()] for _ in range(slots)]
    full = rules.layout.stack
    grown = full + chance.randint(1, 2) * (isinstance(rules.misplay, UnderStack) and chance.random() < 0.3)
    height = min(len(cards), chance.choice([grown, full, chance.randint(1, full), chance.randint(1, full)]))
    few = min(chance.randint(1, 3), len(cards) - height)
    anywhere = (chance.randint(height, len(cards)) for _ in range(3))
    split = chance.choice([height, height, height + few, len(cards) - few, len(cards), *anywhere])
    seat: Data = {"stack": cards[:height], "row": row, "hand": cards[split:], "discard": cards[height:split]}
    if isinstance(rules.misplay, Fine) and chance.random() < 0.3:
        seat["fines"] = rules.misplay.points * chance.randint(1, 3)
    return seat
