"""What holds of every position and every ruling of Idiot. docs/formal/idiot.md states and argues each."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from random import Random

from ligretto_spec.spec.core.cards import SUITS, card_of
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import DEALT, PACK, RANK, RANKS
from ligretto_spec.spec.idiot.position import Player, Position
from ligretto_spec.spec.idiot.referee import judge, legal_moves
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.spec.idiot.validity import check_pack, check_position
from ligretto_spec.support.properties import Properties, Violation

from . import corners
from .renaming import renamed, renamed_move

_NEXT_SUIT = {card: card_of(SUITS[SUITS.index(card.suit) - 1], card.rank) for card in PACK}
_CODE = {card: code for code, card in enumerate([None, *PACK])}.__getitem__


class IdiotProperties(Properties[Rules, Position, Move]):
    """The graph has each set of cards in one order only: another order gives the same position but for suits."""

    def moves_from(self, rules: Rules, position: Position) -> Iterable[Move]:
        return [move for seat in range(len(position.players)) for move in legal_moves(rules, position, seat)]

    def identity(self, position: Position) -> bytes:
        cards = [card for each in position.players for card in (*each.hand, None, *each.up, None, *each.down)]
        state = f"{position.turn}{position.out}{position.phase}{position.chaser}"
        return bytes(map(_CODE, [*cards, *position.stock, None, *position.pile, None])) + state.encode()

    def of_position(self, rules: Rules, position: Position) -> Iterable[Violation]:
        return _invalidity(rules, position) or _of_valid_position(rules, position)

    def of_move(self, rules: Rules, before: Position, move: Move, ruling: Ruling[Position]) -> Iterator[Violation]:
        after = ruling.position
        if not ruling.legal and after != before:
            yield Violation(name="refusal-changes-nothing", detail=f"the position changed despite {ruling.code}")
        for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
            if seat != move.player and old != new:
                yield Violation(name="own-cards", detail=f"seat {move.player} changed the cards of seat {seat}")
        yield from (Violation(name="one-way", detail=detail) for detail in _backward_steps(before, after))
        twin = judge(rules, renamed(before, _NEXT_SUIT), renamed_move(move, _NEXT_SUIT))
        if (twin.code, twin.position) != (ruling.code, renamed(after, _NEXT_SUIT)):
            yield Violation(name="suit-blind", detail="with the suits renamed, the move has another outcome")

    def corner(self, rules: Rules, players: int, rng: Random) -> Position:
        return corners.corner(rules, players, rng)

    def blunders(self, rules: Rules, position: Position, rng: Random) -> Iterable[Move]:
        seats = [position.turn, position.turn, position.chaser, rng.randrange(len(position.players))]
        return corners.blunders(position, rng.choice([seat for seat in seats if seat is not None]), rng)


def _invalidity(rules: Rules, position: Position) -> list[Violation]:
    name = "conservation"
    try:
        check_pack(position)
        name = "validity"
        check_position(rules, position)
    except InvalidInput as error:
        return [Violation(name=name, detail=str(error))]
    return []


def _of_valid_position(rules: Rules, position: Position) -> Iterator[Violation]:
    for seat, player in enumerate(position.players):
        listed = legal_moves(rules, position, seat)
        if seat == position.turn and not listed:
            yield Violation(name="progress", detail=f"seat {seat} is to move, and has no legal move")
        accepted = [move for move in _conceivable(seat, player) if judge(rules, position, move).legal]
        if accepted and seat not in (position.turn, position.chaser):
            yield Violation(name="one-mover", detail=f"seat {seat} can move out of turn", moves=(accepted[0],))
        if PickUp(player=seat) in accepted:  # Then the card that a pick-up names is ignored.
            accepted = [move for move in accepted if not (isinstance(move, PickUp) and move.card)]
        for move in (move for move in (*listed, *accepted) if listed.count(move) != accepted.count(move)):
            detail = f"a move is listed {listed.count(move)} times, and accepted {accepted.count(move)} times"
            yield Violation(name="legal-is-accepted", detail=detail, moves=(move,))
        if listed and listed != legal_moves(rules, _with_other_secrets(position, seat), seat):
            yield Violation(name="no-peeking", detail=f"the moves of seat {seat} depend on cards that it cannot see")


def _conceivable(seat: int, player: Player) -> Iterator[Move]:
    """Far more moves than can be legal, found without the engine's help."""
    known = sorted(player.hand + player.up, key=PACK.index)
    for rank in RANKS:
        equal = [card for card in known if RANK[card] == rank]
        yield from (Play(player=seat, cards=some) for n in range(len(equal)) for some in combinations(equal, n + 1))
    if len(player.hand) == len(player.up) == DEALT:
        yield from (Swap(player=seat, up=up) for up in combinations(known, DEALT))
    yield from (PickUp(player=seat, card=card) for card in (None, *player.up))
    yield from (turn(player=seat, slot=slot) for turn in (Blind, Follow) for slot in range(DEALT))
    yield from (Chance(player=seat), Pass(player=seat))


def _with_other_secrets(position: Position, seat: int) -> Position:
    """The table with the cards that a seat cannot see moved round one place."""
    hands = [card for other, player in enumerate(position.players) if other != seat for card in player.hand]
    secret = [*position.stock, *hands, *(card for player in position.players for card in player.down if card)]
    return renamed(position, dict(zip(secret, secret[1:] + secret[:1], strict=True)))


def _backward_steps(before: Position, after: Position) -> Iterator[str]:
    if before.stock[: len(after.stock)] != after.stock:
        yield "the stock changed, other than by losing its top cards"
    if not set(before.burnt) <= set(after.burnt):
        yield "a burnt card came back"
    if after.out[: len(before.out)] != before.out:
        yield "a seat that was out lost its place"
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        if len(new.up) > len(old.up) or any(
            now not in (was, None) for was, now in zip(old.down, new.down, strict=True)
        ):
            yield f"seat {seat} gained a table card"


PROPERTIES = IdiotProperties()
