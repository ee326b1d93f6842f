"""Complete a sketch to a whole position, always in the same way."""

from collections.abc import Iterator
from itertools import chain

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import is_loose, named, read_named
from ligretto_spec.spec.core.arguments import check_players
from ligretto_spec.spec.core.cards import OTHERS, Card, names, read_each
from ligretto_spec.spec.core.errors import error_context
from ligretto_spec.spec.idiot.pack import DEALT, PACK, pack_card
from ligretto_spec.spec.idiot.play import continues
from ligretto_spec.spec.idiot.rules import Rules, seats

USED = "-"
"""A used face-down slot, for TOML, which has no `null`."""
_SHARED = ("stock", "pile", "burnt")


def face_down(name: str | None) -> Card | None:
    """The card in a face-down slot, or `None` if the slot is used."""
    return None if name is None or name == USED else pack_card(name)


def complete(rules: Rules, sketch: Data) -> Data:
    """Lay out the cards that a sketch does not name.

    A list that is given is exact, unless it starts with "...". That, or leaving it out, makes a hand or the face-up
    cards up to three. In `down`, "..." is any card, and slots past the end of the list are used.
    """
    out, players = sketch.get("out", []), list(sketch.get("players", []))
    size = max(2, len(players), *((seat or 0) + 1 for seat in (sketch.get("turn"), sketch.get("chaser"), *out)))
    with error_context("players"):
        check_players(size, seats(rules))
    players += [{}] * (size - len(players))
    free = _unnamed(rules, {*_placed(sketch, players)})
    if sketch.get("phase") == "series":
        _continue_series(rules, sketch, players, free)
    laid_out = [_laid_out(player, free, is_out=seat in out) for seat, player in enumerate(players)]
    shared = {name: named(sketch.get(name, [])) for name in _SHARED}
    shared[_spare_place(sketch, laid_out)][:0] = names(free)
    return {**_state(laid_out, sketch.get("chaser")), **sketch, "players": laid_out, **shared}


def _placed(sketch: Data, players: list[Data]) -> Iterator[Card]:
    for name in _SHARED:
        yield from read_named(pack_card, sketch.get(name, []), name)
    for seat, player in enumerate(players):
        with error_context(f"players[{seat}]"):
            piles = [read_named(pack_card, player.get(name, []), name) for name in ("hand", "up")]
            slots = read_each(face_down, [USED if name == OTHERS else name for name in player.get("down", [])], "down")
        yield from chain(*piles, filter(None, slots))


def _unnamed(rules: Rules, placed: set[Card]) -> list[Card]:
    """The other cards. It ends with those that matter least: plain ones, of ranks that the sketch does not name."""
    ranks = {card.rank for card in placed}
    free = [card for card in reversed(PACK) if card not in placed]
    return sorted(free, key=lambda card: (not rules.effects.of(card), card.rank not in ranks, card.suit))


def _continue_series(rules: Rules, sketch: Data, players: list[Data], free: list[Card]) -> None:
    """Where the hand of the seat to move is ours to fill, see that it has a card for the series."""
    seat = sketch.get("turn")
    if seat is None:
        seat = next((seat for seat in range(len(players)) if seat not in sketch.get("out", [])), 0)
    pile = named(sketch.get("pile", []))
    if seat < 0 or not pile or not is_loose(hand := players[seat].get("hand", [OTHERS])):
        return
    top, held = pack_card(pile[-1]), read_named(pack_card, hand, "hand")
    card = next((card for card in (*held, *reversed(free)) if continues(rules, card, top)), None)
    if card in free:
        free.remove(card)
        players[seat] = {**players[seat], "hand": [*hand, str(card)]}


def _laid_out(player: Data, free: list[Card], *, is_out: bool) -> Data:
    def take(count: int) -> list[str]:
        return names(free.pop() for _ in range(min(count, len(free))))

    unsaid = [] if is_out else [OTHERS]
    piles = {name: player.get(name, unsaid) for name in ("hand", "up")}
    filled = {name: take(DEALT + 1 - len(pile)) + pile[1:] if is_loose(pile) else pile for name, pile in piles.items()}
    down = [next(iter(take(1)), None) if name == OTHERS else name for name in player.get("down", unsaid * DEALT)]
    down += [None] * (DEALT - len(down))
    return {**filled, "down": [None if name == USED else name for name in down]}


def _spare_place(sketch: Data, players: list[Data]) -> str:
    """Where the rest goes: where it was asked for, else to a stock that was left out and can be, else to `burnt`."""
    asked = [name for name in _SHARED if is_loose(sketch.get(name, []))]
    stocked = "stock" not in sketch and all(len(player["hand"]) >= DEALT for player in players)
    return asked[0] if asked else "stock" if stocked else "burnt"


def _state(players: list[Data], chaser: int | None) -> Data:
    """`turn`, `out` and `over` as the cards suggest them."""
    left = [seat for seat, player in enumerate(players) if any(chain(*player.values()))]
    order = [seat for seat in left if chaser is not None and seat > chaser] + left
    out = [seat for seat in range(len(players)) if seat not in left]
    return {"turn": order[0] if len(left) > 1 else None, "out": out, "over": len(left) <= 1}
