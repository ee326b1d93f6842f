"""How a program's position differs from the oracle's. After a shuffle it is right if some shuffle leads to it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Cards, read_each, same_cards
from ligretto_spec.spec.stress.call import picked_up
from ligretto_spec.spec.stress.moves import Call, Move, Remedy
from ligretto_spec.spec.stress.pack import PACK, SLOTS, pack_card
from ligretto_spec.spec.stress.position import Player, Position, cards_left
from ligretto_spec.spec.stress.referee import judge
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.conformance import Difference, Trial, differing
from ligretto_spec.support.requests import before_each

from ..corners import keeps_pairs_apart, shows_a_pair
from ..game import GAME

_FEWEST_CARDS_THAT_SHOW_A_SHUFFLE = 6


def shuffles(rules: Rules, ruling: Data) -> bool:
    """Whether a ruling's move shuffled."""
    steps = ruling["steps"] if ruling["legal"] else ()
    return "stress.gather" in steps or ("stress.call" in steps and rules.pickup.shuffles)


def as_given(position: Data) -> Position:
    """A program's position, which need not be valid."""
    players = (
        Player(hand=_cards(each["hand"], f"players[{seat}].hand"), row=_piles(each["row"], f"players[{seat}].row"))
        for seat, each in enumerate(position["players"])
    )
    return Position(players=tuple(players), centre=_piles(position["centre"], "centre"), over=position["over"])


def _cards(pile: Sequence[str], place: str) -> Cards:
    return read_each(pack_card, pile, place)


def _piles(piles: Sequence[Sequence[str]], place: str) -> tuple[Cards, ...]:
    return tuple(_cards(pile, f"{place}[{index}]") for index, pile in enumerate(piles))


def _outline(position: Position) -> dict[str, object]:
    slots = {f"seat {seat} slots": len(player.row) for seat, player in enumerate(position.players[:2])}
    return {"players": len(position.players), "centre piles": len(position.centre), **slots}


def _parts(position: Position) -> dict[str, object]:
    parts: dict[str, object] = {f"pile {side}": pile for side, pile in enumerate(position.centre)}
    for seat, player in enumerate(position.players):
        parts |= {f"seat {seat} slot {slot}": pile for slot, pile in enumerate(player.row)}
        parts[f"seat {seat} hand"] = player.hand
    return parts | {"over": position.over}


def differences(trial: Trial[Rules], got: Data) -> list[Difference]:
    """The parts that are wrong."""
    shuffled = shuffles(trial.rules, trial.expected["rulings"][-1])
    if got == trial.expected["position"] and not shuffled:
        return []
    expected, given = as_given(trial.expected["position"]), as_given(got)
    if wrong := differing(_outline(expected), _outline(given)):
        return wrong
    return _after_a_shuffle(trial, expected, given) if shuffled else differing(_parts(expected), _parts(given))


def _after_a_shuffle(trial: Trial[Rules], expected: Position, given: Position) -> list[Difference]:
    before, move = before_each(GAME, trial.rules, trial.request)[-1]
    if given == before:
        return [Difference(part="position", expected="new hands and a turn-up", got="no change")]
    pools = (
        {1 - move.player: picked_up(before, move.player)} if isinstance(move, Call) else dict(enumerate(before.centre))
    )
    hands = {seat: _implied_hand(before, given, seat, pool) for seat, pool in pools.items()}
    if wrong := [each for seat, pool in pools.items() for each in _pool_faults(seat, pool, hands[seat])]:
        return wrong
    if trial.wary and isinstance(move, Call) and _is_unshuffled(trial.rules, before, move, given):
        return [Difference(part=f"seat {1 - move.player} hand", expected="shuffled", got="in the old order")]
    implied: Move = (
        Call(player=move.player, hand=hands[1 - move.player])
        if isinstance(move, Call)
        else Remedy(hands=(hands[0], hands[1]))
    )
    return differing(_parts(judge(trial.rules, before, implied).position), _parts(given))


def _implied_hand(before: Position, given: Position, seat: int, pool: Cards) -> Cards:
    """The shuffled hand that a position points to: what is left of it, under what was drawn from it."""
    old, new = before.players[seat], given.players[seat]
    held = set(chain(*old.row))
    # Cards that joined a filled slot can be taken to have come first, and then each gap's.
    slots = sorted(range(SLOTS), key=lambda slot: not old.row[slot])
    drawn = [card for slot in slots for card in new.row[slot] if card not in held]
    laid = [card for side in (seat, 1 - seat) for card in given.centre[side] if card in pool]
    return (*new.hand, *reversed([*drawn, *laid]))


def _pool_faults(seat: int, pool: Cards, hand: Cards) -> Iterator[Difference]:
    if not same_cards(pool, hand):
        yield Difference(
            part=f"seat {seat} hand",
            expected=f"{len(pool)} cards in any order, less those then drawn",
            got=_imbalance(pool, hand),
        )


def _imbalance(right: Sequence[str], given: Sequence[str]) -> str:
    lost, extra = list((Counter(right) - Counter(given)).elements()), list((Counter(given) - Counter(right)).elements())
    some = (
        (f"{word} {' '.join(cards[:4])}", len(cards) - 4) for word, cards in (("lacks", lost), ("has", extra)) if cards
    )
    return ", and ".join(words + f" and {more} more" * (more > 0) for words, more in some)


def _is_unshuffled(rules: Rules, before: Position, call: Call, given: Position) -> bool:
    pool = picked_up(before, call.player)
    same = judge(rules, before, Call(player=call.player, hand=pool)).position == given
    return same and len(pool) >= _FEWEST_CARDS_THAT_SHOW_A_SHUFFLE


def deal_faults(rules: Rules, got: Data) -> Iterator[Difference]:
    """What is wrong with a deal, the root cause first."""
    given = as_given(got)
    if len(given.players) != 2:
        yield Difference(part="players", expected="2", got=str(len(given.players)), rule="stress.deck")
        return
    cards = [*chain(*given.centre), *(card for each in given.players for card in chain(each.hand, *each.row))]
    if not same_cards(cards, PACK):
        yield Difference(part="pack", expected="each card once", got=_imbalance(PACK, cards), rule="stress.deck")
    if (sizes := [len(pile) for pile in given.centre]) != [1, 1]:
        yield Difference(part="cards in each pile", expected="[1, 1]", got=str(sizes[:9]), rule="stress.deal")
    for seat, player in enumerate(given.players):
        yield from _row_faults(rules, f"seat {seat} row", player)
        if (count := cards_left(player)) != (share := len(PACK) // 2 - 1):
            yield Difference(part=f"seat {seat} cards", expected=str(share), got=str(count), rule="stress.deal")
    if given.over:
        yield Difference(part="over", expected="false", got="true", rule="stress.deal")


def _row_faults(rules: Rules, part: str, player: Player) -> Iterator[Difference]:
    row = " ".join(f"[{' '.join(pile[:5])}]" for pile in player.row[:9]) or "none"
    if len(player.row) != SLOTS or not all(player.row):
        rule = "stress.pairs" if any(len(pile) > 1 for pile in player.row) else "stress.deal"
        yield Difference(part=part, expected=f"{SLOTS} filled slots", got=row, rule=rule)
    elif keeps_pairs_apart(rules):
        if any(len(pile) > 1 for pile in player.row):
            yield Difference(part=part, expected="one card a slot", got=row, rule="stress.pairs")
    elif shows_a_pair(player) or any(card.rank != pile[0].rank for pile in player.row for card in pile):
        yield Difference(part=part, expected="one slot for each rank", got=row, rule="stress.pairs")
