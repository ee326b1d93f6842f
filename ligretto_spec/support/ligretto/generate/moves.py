"""Each kind of move, legal and just illegal. A function lays out the cards that its moves need, and returns those."""

from collections.abc import Sequence

from ligretto_spec.spec.core.cards import Card, Cards, Owned, owned
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill
from ligretto_spec.support.questions import Miss

from . import boundaries
from .builder import IN_PLAY, Builder


def any_height(table: Builder, spare: int = 1) -> int:
    """The height of a pile that can take so many more cards. It is often the lowest or the highest."""
    most = table.rules.deck.ranks - spare
    return table.rng.choice([1, most, table.rng.randint(1, most), table.rng.randint(1, most)])


def near_miss(table: Builder, run: Cards, height: int) -> Card:
    """A card that almost fits a pile of this height, or almost opens one if the height is 0."""
    rng = table.rng
    other, anywhere = table.run(rng.choice(table.rules.deck.suits.replace(run[0].suit, ""))), rng.randrange(len(run))
    choices = [(other, height)] * 3 + [(run, height + step) for step in (1, 1, -1, -1, -2, 2)]
    choices += [(run, 0), (run, -1), (run, anywhere), (other, 0), (other, anywhere), (other, height - 1)]
    cards, index = rng.choice(choices)
    return cards[index % len(cards)]


def _target(table: Builder, *, fitting: bool, opening: float = 0.25) -> tuple[Card, Cards]:
    """A card, and the cards of a pile that it fits or almost fits."""
    run = table.run()
    height = 0 if table.rng.random() < opening else any_height(table, spare=int(fitting))
    return run[height] if fitting else near_miss(table, run, height), run[:height]


def _aim(table: Builder, card: Card, cards: Cards) -> Play:
    """Lay a pile, and at times a twin of it, and aim a card that already has its place."""
    pile = table.pile(cards, first=table.mover if table.rng.random() < 0.2 else None)
    if table.rng.random() < 0.25:
        table.lay(cards or table.run(card.suit)[: any_height(table)])
    return Play(player=table.mover, card=card, onto=pile[-1] if pile else None)


def _play(table: Builder, *, fitting: bool, source: str = "", opening: float = 0.25) -> Play:
    card, cards = _target(table, fitting=fitting, opening=opening)
    table.put(table.mover, card, source or table.rng.choice(IN_PLAY))
    return _aim(table, card, cards)


def landing(table: Builder) -> Sequence[Move]:
    """A card that fits, from anywhere in play."""
    return [_play(table, fitting=True)]


def from_the_stack(table: Builder) -> Sequence[Move]:
    """The stack's top, as often a 1 as not."""
    return [_play(table, fitting=table.rng.random() < 0.85, source="stack", opening=0.5)]


def last_cards(table: Builder) -> Sequence[Move]:
    """A play or a misplay that may empty the stack, at times with a call and another seat's flip after it."""
    table.size(table.mover, "stack", table.rng.choice([1, 1, 1, 2]))
    play = _play(table, fitting=table.rng.random() < 0.8, source=table.rng.choice([*IN_PLAY, "row", "stack"]))
    moves: list[Move] = [play, Call(player=table.mover), Flip(player=table.another_seat())]
    return moves[: table.rng.choice([1, 1, 1, 2, 3])]


def misplay(table: Builder) -> Sequence[Move]:
    """A card that almost fits, at times twice over."""
    return [_play(table, fitting=False)] * table.rng.choice([1, 1, 1, 1, 1, 2])


def wrong_pile(table: Builder) -> Sequence[Move]:
    """A card that fits one pile, aimed at another or at none."""
    play = _play(table, fitting=True, opening=0.3)
    other = table.lay(table.run()[: table.rng.choice([0, any_height(table), any_height(table)])])
    return [Play(player=play.player, card=play.card, onto=other[-1] if other else None)]


def out_of_play(table: Builder) -> Sequence[Move]:
    """A card that fits but is covered or in the hand. The card above it may fit too, or another seat's copy."""
    rng, seat = table.rng, table.mover
    card, cards = _target(table, fitting=True)
    source = rng.choice(["hand", "stack", "discard", "row"] if table.can.builds else ["hand", "stack", "discard"])
    if source == "row":
        pile = table.seats[seat].row[table.put_in_row(seat, [card])]
        table.extend(seat, pile or [], beneath=False)
    else:
        nearest = int(source != "hand")
        table.put(seat, card, source, rng.choice([nearest, nearest, 2, rng.randint(nearest, table.can.dealt) or 1]))
    if rng.random() < 0.3:
        table.put(table.another_seat(), card, rng.choice(IN_PLAY))
    if source in ("stack", "discard") and rng.random() < 0.3:
        top, cards = _target(table, fitting=True)
        table.put(seat, top, source)
    return [_aim(table, card, cards)]


def no_such_pile(table: Builder) -> Sequence[Move]:
    """A play onto a card that is not in the centre, though another seat's copy may be."""
    card, cards = _target(table, fitting=True, opening=0)
    holder = table.rng.randrange(len(table.seats))
    table.put(table.mover, card, table.rng.choice(IN_PLAY))
    table.put(holder, cards[-1], "hand", 3)
    if table.rng.random() < 0.5:
        table.lay(cards)
    return [Play(player=table.mover, card=card, onto=owned(cards[-1], holder))]


def late(table: Builder) -> Sequence[Move]:
    """A play onto a card that has been covered since, with or without other piles that take it."""
    rng, run, seen = table.rng, table.run(), any_height(table)
    height = min(len(run), seen + rng.choice([1, 1, 1, 2, 3]))
    card = rng.choice([run[seen]] * 5 + [run[height % len(run)], near_miss(table, run, seen)])
    table.put(table.mover, card, rng.choice(IN_PLAY))
    pile = table.pile(run[:height])
    for _ in range(rng.choice([0, 1, 1, 2, 3])):
        table.lay(run[:seen])
    return [Play(player=table.mover, card=card, onto=pile[seen - 1])]


def beaten(table: Builder) -> Sequence[Move]:
    """Two seats play the same card on one pile, one after the other. The program itself has covered or finished it."""
    card, cards = _target(table, fitting=True, opening=0)
    seats = table.another_seat(), table.mover
    for seat in seats:
        table.put(seat, card, table.rng.choice(IN_PLAY))
    top = table.pile(cards)[-1]
    return [Play(player=seat, card=card, onto=top) for seat in seats]


def chain(table: Builder) -> Sequence[Move]:
    """Several cards in a row: from one pile, from a packet and the discard beneath it, or from anyone anywhere."""
    rng, run, count = table.rng, table.run(), table.rules.flip.count
    source = rng.choice(["discard", "stack", "flip", "flip", "refill", ""])
    length = min(len(run), count + rng.randint(0, 1) if source == "flip" else rng.randint(2, 3))
    height = rng.randint(0, len(run) - length)
    seats = [table.mover if source else rng.randrange(len(table.seats)) for _ in range(length)]
    moves: list[Move] = [Flip(player=table.mover)] if source == "flip" else []
    cards = run[height : height + length]
    for depth, (seat, card) in enumerate(zip(seats, cards, strict=True)):
        table.put(seat, card, *_link(table, source, depth))
    pile = table.pile(run[:height])
    tops = [pile[-1] if pile else None, *map(owned, cards, seats)]
    return moves + [Play(player=seat, card=card, onto=top) for seat, card, top in zip(seats, cards, tops, strict=False)]


def _link(table: Builder, source: str, index: int) -> tuple[str, int]:
    """Where a card of a chain lies, and how deep."""
    count = table.rules.flip.count
    if source == "flip" and index < count:
        return "hand", count - 1 - index if table.rules.flip.shows == "third" else index
    if source == "flip":
        return "discard", index - count
    if source == "refill":
        return ("stack", index - 1) if index else ("row", 0)
    return (source, index) if source else (IN_PLAY[index], 0)


def race(table: Builder) -> Sequence[Move]:
    """Equal cards for one pile, or 1s. At times there are times, a second pile, a stray card or a last stack card."""
    rng, run = table.rng, table.run()
    seats = rng.sample(range(len(table.seats)), min(len(table.seats), rng.choice([2, 3, 3, 4])))
    height = 0 if rng.random() < 0.15 else any_height(table)
    cards = [run[height] if rng.random() < 0.85 else near_miss(table, run, height) for _ in seats]
    for seat, card in zip(seats, cards, strict=True):
        table.put(seat, card, rng.choice(IN_PLAY))
        if rng.random() < 0.15:
            table.size(seat, "stack", 1)
    tops: list[Owned | None] = [None]
    if height:
        tops = [table.pile(run[:height])[-1] for _ in range(rng.choice([1, 1, 2]))]
    timed, times = rng.choice([1, 1, 0.5, 0.5, 0.5, 0]), [0, 90, 100, 100, 100, 120, rng.randrange(2000)]
    ats = [rng.choice(times) if rng.random() < timed else None for _ in seats]
    ontos = [tops[-1] if rng.random() < 0.3 else tops[0] for _ in seats]
    racing = zip(seats, cards, ontos, ats, strict=True)
    return [Race(plays=tuple(Play(player=seat, card=card, onto=onto, at=at) for seat, card, onto, at in racing))]


def loose_race(table: Builder) -> Sequence[Move]:
    """Cards for different piles at once, at times from one seat, or with a stack about to run out."""
    rng, one = table.rng, table.run()[0]
    seat = table.mover if rng.random() < 0.35 else table.another_seat()
    table.put(seat, one, rng.choice(IN_PLAY))
    if rng.random() < 0.6:
        table.size(table.mover, "stack", 1)
    plays = [_play(table, fitting=True), Play(player=seat, card=one, onto=None)]
    if rng.random() < 0.2:
        plays.insert(1, Play(player=table.another_seat(), card=one, onto=None))
    return [Race(plays=tuple(plays[:: rng.choice([1, 1, -1])]))]


def flip(table: Builder) -> Sequence[Move]:
    """A flip of a long hand, a short one or none, when no card fits. At times a second one follows."""
    rng, count = table.rng, table.rules.flip.count
    table.seats[table.mover].calm = table.rules.flip.waits()
    sizes = [0, 1, 2, count - 1, count - 1, count, count + 1, count + 2, 2 * count, 99, 99, rng.randrange(30)]
    if (size := rng.choice(sizes)) == 99:
        table.size(table.mover, "discard", 0)
    table.size(table.mover, "hand", size)
    return [Flip(player=table.mover)] * rng.choice([1, 1, 1, 1, 2])


def recycle(table: Builder) -> Sequence[Move]:
    """A recycle of a long discard or a short one, at times with cards still in the hand, or with a flip after it."""
    table.seats[table.mover].calm = table.rules.flip.waits()
    table.size(table.mover, "hand", table.rng.choice([0] * 8 + [1, 2, 9]))
    if table.rng.random() < 0.35:
        boundaries.few_cards(table)
    moves: list[Move] = [Recycle(player=table.mover), Flip(player=table.mover)]
    return moves[: table.rng.choice([1, 1, 1, 1, 2])]


def flip_instead(table: Builder) -> Sequence[Move]:
    """A flip or a recycle by a seat with exactly one card that fits."""
    _play(table, fitting=True, opening=0.4)
    table.seats[table.mover].calm = True
    table.size(table.mover, "hand", size := table.rng.choice([0, 3, 6, 12]))
    return [Flip(player=table.mover) if size else Recycle(player=table.mover)]


def refill(table: Builder) -> Sequence[Move]:
    """A refill of a gap, of one of several, or of a full slot."""
    table.size(table.mover, "stack", min(table.can.dealt, table.rng.choice([1, 1, 2, 5, 99, 99])))
    if table.rng.random() < 0.15 and table.can.empty_stack:
        table.seats[table.mover].sizes["stack"] = 0
    if table.rng.random() < 0.85:
        boundaries.gap(table)
    gaps = [slot for slot, pile in enumerate(table.seats[table.mover].row) if pile == []]
    return [Refill(player=table.mover, slot=table.rng.choice([*gaps * 3, table.rng.randrange(table.slots)]))]


def call(table: Builder) -> Sequence[Move]:
    """A call with an empty stack, or too early."""
    sizes = [0, 0, 0, 1, 1, 2, 99] if table.can.empty_stack else [1, 2, 99]
    table.size(table.mover, "stack", min(table.can.dealt, table.rng.choice(sizes)))
    return [Call(player=table.mover)]


def build(table: Builder) -> Sequence[Move]:
    """A card from anywhere, perhaps covered, for a top that is one higher or nearly so, or for a gap."""
    rng, seat, ranks = table.rng, table.mover, table.rules.deck.ranks
    number = rng.choice([0, ranks - 2, ranks - 1, *(rng.randrange(ranks) for _ in range(4))])
    higher = (number + rng.choice([1] * 8 + [2, 2, 3, 0, 0, -1, -1])) % ranks
    card, top = table.run()[number], table.run()[higher]
    if table.can.builds and rng.random() < 0.3:
        card, top = rng.choice(table.can.sorted_builds)
    source = rng.choice([*IN_PLAY * 4, "row", "row", "row", "hand"])
    if source == "row":
        slot = _row_pile(table, card, above=rng.choice([0, 0, 1, 2]))
        if rng.random() < 0.05:
            return [Build(player=seat, card=card, slot=slot)]
    else:
        table.put(seat, card, source, int(source != "hand" and rng.random() < 0.15))
    if rng.random() < 0.25 and (table.can.gaps or (table.can.empty_stack and source != "stack")):
        if not table.can.gaps:
            table.size(seat, "stack", 0)
        return [Build(player=seat, card=card, slot=table.put_in_row(seat, []))]
    slot = _row_pile(table, top, above=0)
    return [Build(player=seat, card=card, slot=table.slots if rng.random() < 0.01 else slot)]


def _row_pile(table: Builder, card: Card, above: int) -> int:
    """Put a card in the row, with so many cards on it and at times some beneath, and return its slot."""
    slot = table.put_in_row(table.mover, [card])
    pile = table.seats[table.mover].row[slot] or []
    for beneath in [True] * table.rng.choice([0, 0, 0, 1, 2, 4]) + [False] * above:
        table.extend(table.mover, pile, beneath=beneath)
    return slot


def building(table: Builder) -> Sequence[Move]:
    """A build under rules that have building."""
    if not table.rules.building.draws_on():
        raise Miss
    return build(table)


def no_building(table: Builder) -> Sequence[Move]:
    """Rules with no building get a few builds, to see that nothing moves."""
    if table.rules.building.draws_on():
        raise Miss
    return build(table)
