"""What makes a position valid, reachable or not."""

from collections.abc import Iterator

from ligretto_spec.spec.core.arguments import check_players, check_seat
from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, quoted

from .pack import DEALT, PACK, RANKS
from .pile import burning_rule
from .play import can_continue
from .position import Player, Position, has_cards, is_blind, top_of
from .rules import Rules, seats


def check_position(rules: Rules, position: Position) -> None:
    """Raise `InvalidInput`, naming the card and the place, unless the position is valid. Rules: deck.players."""
    with error_context("players"):
        check_players(len(position.players), seats(rules))
    check_pack(position)
    for seat, player in enumerate(position.players):
        with error_context(f"players[{seat}]"):
            _check_player(player, position.stock)
    if burning_rule(rules.effects, position.pile):
        raise InvalidInput(f"pile: with {top_of(position)} on top it is due to burn. Move its cards to burnt.")
    _check_ending(position)
    if position.turn is not None:
        _check_turn(rules, position, position.turn)


def check_pack(position: Position) -> None:
    """Refuse a table that does not hold each of the 52 cards once. Rules: deck.cards."""
    found: dict[Card, str] = {}
    for place, cards in _places(position):
        for card in cards:
            if card in found:
                raise InvalidInput(f"{card} is there twice: in {found[card]} and in {place}. Keep one.")
            found[card] = place
    if missing := [card for card in PACK if card not in found]:
        shown = ", ".join(missing[:6]) + (f" and {len(missing) - 6} more" if len(missing) > 6 else "")
        raise InvalidInput(
            f"the table lacks {counted(len(missing), 'card')} of the 52: {shown}. "
            "Cards that have left the game go in burnt; a sketch need name only those that matter."
        )


def _places(position: Position) -> Iterator[tuple[str, Cards]]:
    for seat, player in enumerate(position.players):
        yield f"players[{seat}].hand", player.hand
        yield f"players[{seat}].up", player.up
        yield f"players[{seat}].down", tuple(filter(None, player.down))
    yield from (("stock", position.stock), ("pile", position.pile), ("burnt", position.burnt))


def _check_player(player: Player, stock: Cards) -> None:
    if len(player.down) != DEALT:
        raise InvalidInput(f"down: expected three slots, not {len(player.down)}. A used slot is null.")
    if len(player.up) > DEALT:
        raise InvalidInput(f"up: at most three cards lie face up, not {len(player.up)}.")
    if stock and len(player.hand) < DEALT:
        raise InvalidInput(
            f"hand: it has {counted(len(player.hand), 'card')}, but must have three while there is a stock."
        )


def _check_ending(position: Position) -> None:
    empty = [seat for seat, player in enumerate(position.players) if not has_cards(player)]
    left = len(position.players) - len(empty)
    if not left:
        raise InvalidInput("players: no seat has cards. The Idiot keeps theirs.")
    if sorted(position.out) != empty:
        raise InvalidInput(f"out: expected the seats with no cards, {empty} in some order, not {quoted(position.out)}.")
    if position.over != (left == 1):
        raise InvalidInput(f"over: it must be {quoted(left == 1)} with cards at {counted(left, 'seat')}.")
    if position.over and (position.turn, position.phase, position.chaser) != (None, "play", None):
        raise InvalidInput("the game is over, so turn must be null, with no phase and no chaser.")
    if not position.over and position.turn is None:
        raise InvalidInput("turn: the game is not over, so name the seat that is to move.")


def _check_turn(rules: Rules, position: Position, turn: int) -> None:
    with error_context("turn"):
        check_seat(turn, len(position.players))
        if not has_cards(position.players[turn]):
            raise InvalidInput(f"seat {turn} is out. Name a seat that has cards.")
    with error_context("phase"):
        _check_phase(rules, position, turn)
    if position.chaser is not None:
        with error_context("chaser"):
            check_seat(position.chaser, len(position.players))
            _check_follow_up(rules, position, position.chaser, '"race", phase "play", and the turn at the next player')


def _check_phase(rules: Rules, position: Position, turn: int) -> None:
    if position.phase == "swap":
        if rules.swap.opening(position.with_turn(turn)).phase != "swap":
            raise InvalidInput('these rules have no swap. Leave the phase out, or set swap = "before-play".')
        if any(len(player.hand) != DEALT or len(player.up) != DEALT for player in position.players):
            raise InvalidInput("during the swaps every seat has three cards in hand and three face up.")
    if position.phase == "series" and not can_continue(rules, position, turn):
        if not any(map(rules.series.climbs, range(len(RANKS)))):
            raise InvalidInput('these rules have no series. Leave the phase out, or set series = "consecutive".')
        raise InvalidInput(
            f"no card in the hand of seat {turn} continues a series on {top_of(position) or 'an empty pile'}. "
            "Leave the phase out, or change the pile or the hand."
        )
    if position.phase == "follow":
        _check_follow_up(rules, position, turn, '"in-turn", and no chaser')


def _check_follow_up(rules: Rules, position: Position, seat: int, needs: str) -> None:
    if not position.pile or not is_blind(position.players[seat]):
        raise InvalidInput(f"a follow-up needs a pile, and seat {seat} with face-down cards and no others.")
    if rules.follow_up.offer(position, seat) != position:
        raise InvalidInput(f"this needs follow_up = {needs}.")
