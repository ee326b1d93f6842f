"""What makes a position valid, reachable or not."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from ligretto_spec.spec.core.arguments import check_players, check_seat
from ligretto_spec.spec.core.cards import Card, Owned
from ligretto_spec.spec.core.errors import GIVE_A_SKETCH, InvalidInput, counted, error_context

from .build import build_misfit
from .centre import misfit
from .policies.deck import lacking
from .policies.scoring import Count
from .position import Player, Position
from .rules import Rules, seats


def check_position(rules: Rules, position: Position) -> None:
    """Raise `InvalidInput`, naming the card and the place, unless the position is valid. Rules: deck.cards."""
    players = len(position.players)
    with error_context("players"):
        check_players(players, seats(rules))
    in_centre: list[list[Card]] = [[] for _ in position.players]
    for index, pile in enumerate(position.centre):
        with error_context(f"centre[{index}]"):
            _check_pile(rules, pile, players)
        for card in pile:
            in_centre[card.owner].append(card.card)
    for seat, player in enumerate(position.players):
        with error_context(f"players[{seat}]"):
            cards = [*player.stack, *chain(*player.row), *player.hand, *player.discard, *in_centre[seat]]
            if len(cards) != len(rules.deck.cards) or rules.deck.number.keys() != set(cards):
                raise _misdealt(rules, position, seat)
            _check_player(rules, player, players)
    if position.caller is not None:
        with error_context("caller"):
            check_seat(position.caller, players)
            if not position.over:
                raise InvalidInput("only a finished round has a caller. Set over to true, or leave the caller out.")


def _check_pile(rules: Rules, pile: Sequence[Owned], players: int) -> None:
    if not pile:
        raise InvalidInput("the pile has no cards. Leave it out.")
    top = None
    for card in pile:
        check_seat(card.owner, players)
        if card.card not in rules.deck.number:
            raise lacking(rules.deck, card.card)
        if misfit(rules.deck, card.card, top):
            problem = f"{card} cannot lie on {top}" if top else f"{card} cannot start a pile"
            raise InvalidInput(f"{problem}. A pile is one colour in order from its 1, written bottom first.")
        top = card.card


def _check_player(rules: Rules, player: Player, players: int) -> None:
    slots = rules.layout.slots(players)
    if len(player.row) != slots:
        found = counted(len(player.row), "slot")
        raise InvalidInput(f"the row has {found}, but with {players} players it has {slots}. Write a gap as [].")
    for slot, pile in enumerate(player.row):
        for top, card in pairwise(pile):
            if build_misfit(rules, card, top):
                why = "the rules of building" if rules.building.draws_on() else "rules with no building"
                raise InvalidInput(f"row[{slot}]: {card} cannot lie on {top} under {why}.")
    if player.fines < 0:
        raise InvalidInput(f"fines are points lost, so never negative. Write {-player.fines}.")


def _misdealt(rules: Rules, position: Position, seat: int) -> InvalidInput:
    places: dict[Card, list[str]] = {}
    for card, place in _whereabouts(position, seat):
        if card not in rules.deck.number:
            return InvalidInput(f"{place}: {lacking(rules.deck, card)}")
        places.setdefault(card, []).append(place)
    doubled = [f"{card} is both at {at[0]} and at {at[1]}" for card, at in places.items() if len(at) > 1]
    missing = [f"{card} is missing" for card in rules.deck.cards if card not in places]
    faults = doubled + missing
    more = f", and {counted(len(faults) - 4, 'more fault')}" if len(faults) > 4 else ""
    return InvalidInput(
        f"{', '.join(faults[:4])}{more}. Each of a seat's {len(rules.deck.cards)} cards appears exactly once."
        + ("" if doubled else GIVE_A_SKETCH)
    )


def _whereabouts(position: Position, seat: int) -> Iterator[tuple[Card, str]]:
    player = position.players[seat]
    row = {f"row[{slot}]": pile for slot, pile in enumerate(player.row)}
    for name, pile in {"stack": player.stack, **row, "hand": player.hand, "discard": player.discard}.items():
        yield from ((card, f"{name}[{index}]") for index, card in enumerate(pile))
    for number, shared in enumerate(position.centre):
        yield from (
            (card.card, f"centre[{number}][{index}]") for index, card in enumerate(shared) if card.owner == seat
        )


def check_counts(rules: Rules, counts: Sequence[Count], *, tens_known: bool) -> None:
    """Raise `InvalidInput` unless some valid position has these counts."""
    check_players(len(counts), seats(rules))
    deck, suits, lower = len(rules.deck.cards), len(rules.deck.suits), rules.deck.ranks - 1
    for seat, count in enumerate(counts):
        if count.centre + count.stack > deck:
            raise InvalidInput(f"seat {seat} has {count.centre + count.stack} cards in centre and stack, of {deck}.")
        if count.tens > min(suits, count.centre) or (tens_known and count.centre - count.tens > suits * lower):
            raise InvalidInput(
                f"seat {seat} cannot have {counted(count.tens, 'ten')} among {count.centre} centre cards."
            )
    if sum(count.out for count in counts) > 1:
        raise InvalidInput("only the caller is out, so at most one seat.")
    # A seat has each lower card only once. Within that limit, cards enough in all can always be shared among the suits.
    tens = sum(count.tens for count in counts)
    if sum(min(count.centre - count.tens, suits * lower) for count in counts) < tens * lower:
        raise InvalidInput(f"the centre has too few cards to lie beneath {counted(tens, 'ten')}.")
