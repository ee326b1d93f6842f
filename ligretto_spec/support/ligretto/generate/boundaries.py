"""The edges of a position, where programs go wrong. Every kind of move is crossed with each of them."""

from collections.abc import Callable

from .builder import Builder


def empty_stack(table: Builder) -> None:
    table.size(table.mover, "stack", 0 if table.can.empty_stack else 1)


def last_stack_card(table: Builder) -> None:
    table.size(table.mover, "stack", 1)


def two_stack_cards(table: Builder) -> None:
    table.size(table.mover, "stack", min(2, table.can.dealt))


def grown_stack(table: Builder) -> None:
    dealt = table.can.largest_deal[table.mover]
    table.size(table.mover, "stack", dealt + (table.rng.randint(1, 2) if table.can.grown_stack else 0))


def another_short_stack(table: Builder) -> None:
    table.size(table.another_seat(), "stack", 0 if table.can.empty_stack else 1)


def empty_hand(table: Builder) -> None:
    table.size(table.mover, "hand", 0)


def short_hand(table: Builder) -> None:
    table.size(table.mover, "hand", table.rng.randint(1, 3))


def short_discard(table: Builder) -> None:
    table.size(table.mover, "discard", table.rng.choice([0, 0, 1, 2]))


def gap(table: Builder) -> None:
    seat = table.seats[table.mover]
    if not table.can.gaps and table.can.empty_stack and not seat.pinned["stack"]:
        table.size(table.mover, "stack", 0)
    if table.can.gaps or (seat.sizes.get("stack") == 0 and not seat.pinned["stack"]):
        for _ in range(min(seat.row.count(None), table.rng.choice([1, 1, 2, table.slots]))):
            table.put_in_row(table.mover, [])


def built_row(table: Builder) -> None:
    seat = table.seats[table.mover]
    for slot, pile in enumerate(seat.row if table.can.builds else ()):
        seat.row[slot] = pile = [seat.free.pop()] if pile is None and seat.free else pile
        while pile and table.rng.random() < 0.5 and table.extend(table.mover, pile, beneath=True):
            pass


def finished_pile(table: Builder) -> None:
    table.lay(table.run())


def many_piles(table: Builder) -> None:
    most = 4 * len(table.seats)
    for suit in table.rng.sample(table.rules.deck.suits * len(table.seats), table.rng.choice([most, most, most // 2])):
        table.lay(table.run(suit)[: table.rng.choice([1, 1, 2])])


def few_cards(table: Builder) -> None:
    """Nearly all of the mover's hand and discard have gone to the centre."""
    seat = table.seats[table.mover]
    table.size(table.mover, "stack", 1)
    needed = seat.sizes["stack"] + seat.row.count(None) + table.rng.choice([0, 0, 1, 2, 3, 4])
    for suit in table.rng.sample(table.rules.deck.suits, 4):
        run = table.run(suit)
        own = [index for index, card in enumerate(run) if card in seat.free][: max(0, len(seat.free) - needed)]
        if own:
            table.lay(run[: own[-1] + 1], first=table.mover)


def finished_round(table: Builder) -> None:
    table.end(table.another_seat())


BOUNDARIES: tuple[Callable[[Builder], None], ...] = (
    empty_stack,
    last_stack_card,
    two_stack_cards,
    grown_stack,
    another_short_stack,
    empty_hand,
    short_hand,
    short_discard,
    gap,
    built_row,
    finished_pile,
    many_piles,
    few_cards,
    finished_round,
)


def cross(table: Builder) -> None:
    """Put a position at up to three boundaries, and add some centre piles that have nothing to do with the move."""
    rng = table.rng
    for boundary in rng.sample(BOUNDARIES, rng.choice([0, 1, 1, 2, 2, 3])):
        boundary(table)
    for _ in range(rng.choice([0, 0, 1, 2, 3])):
        table.lay(table.run()[: rng.randrange(1, table.rules.deck.ranks)])
