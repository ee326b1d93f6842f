"""Seeded makers of the positions and moves that random play seldom reaches."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random

from ligretto_spec.spec.core.cards import Card, Cards, Owned, owned
from ligretto_spec.spec.ligretto.build import build_misfit
from ligretto_spec.spec.ligretto.centre import openings
from ligretto_spec.spec.ligretto.hand import showable
from ligretto_spec.spec.ligretto.moves import Build, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.play import legal_plays, playable
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.position import Centre, Player, Position, Row, ended, with_hand, with_stack
from ligretto_spec.spec.ligretto.rows import reachable_tops
from ligretto_spec.spec.ligretto.rules import Rules


def corner(rules: Rules, players: int, rng: Random) -> Position:
    """A valid position, reachable or not: about half are at or next to a stalemate."""
    centre = _centre(rules, players, rng)
    taken = set(chain(*centre))
    mood = rng.choice(("any", "any", "eager", "buried", "hidden", "hidden"))
    wanted = set(openings(rules.deck, centre))
    seats = []
    for seat in range(players):
        cards = [card for card in rules.deck.cards if owned(card, seat) not in taken]
        rng.shuffle(cards)
        if mood != "any":
            cards.sort(key=lambda card: (card in wanted) == (mood == "eager"))
        row = _row(rules, players, cards, rng, gaps=rng.choice((0, 0.2, 0.5)) * (mood == "any"))
        blocked = mood in ("buried", "hidden")
        player = _blocked(rules, row, cards, wanted, rng, mood) if blocked else _loose(row, cards, rng)
        seats.append(replace(player, fines=rng.choice((0, 0, 0, 2))))
    position = Position(players=tuple(seats), centre=centre, singles=rng.random() < 0.12)
    return ended(position, rng.choice((None, *range(players)))) if rng.random() < 0.05 else position


def _centre(rules: Rules, players: int, rng: Random) -> Centre:
    piles: list[tuple[Owned, ...]] = []
    ranks, fullness = rules.deck.ranks, rng.choice((0, 0.3, 0.5, 0.9))
    for suit in rules.deck.suits:
        owners = {card: rng.sample(range(players), players) for card in whole_pile(rules.deck, suit)}
        twin = rng.randint(1, ranks)
        for index in (index for index in range(players) if rng.random() < fullness):
            height = rng.choice((1, twin, twin, rng.randint(1, ranks), ranks))
            piles.append(tuple(owned(card, owners[card][index]) for card in whole_pile(rules.deck, suit)[:height]))
    rng.shuffle(piles)
    return tuple(piles)


def _row(rules: Rules, players: int, cards: list[Card], rng: Random, gaps: float) -> Row:
    """Take a row from the end of the cards, and build on it where the rules allow."""
    slots = range(rules.layout.slots(players))
    row = [[cards.pop()] if cards and rng.random() >= gaps else [] for _ in slots]
    for pile in row:
        while pile and rng.random() < 0.5:
            if not (fitting := [card for card in cards if not build_misfit(rules, card, pile[-1])]):
                break
            pile.append(fitting[-1])
            cards.remove(fitting[-1])
    return tuple(map(tuple, row))


def _loose(row: Row, cards: list[Card], rng: Random) -> Player:
    stack = _taken(cards, rng.choice((0, 0, 1, 1, 2, rng.randint(0, len(cards)))))
    hand = _taken(cards, rng.choice((0, 0, 1, 2, len(cards), rng.randint(0, len(cards)))))
    if rng.random() < 0.1:
        stack, cards = (*cards, *stack), []
    return Player(stack=stack, row=row, hand=hand, discard=tuple(cards))


def _taken(cards: list[Card], count: int) -> Cards:
    return tuple(cards.pop() for _ in range(min(count, len(cards))))[::-1]


def _blocked(rules: Rules, row: Row, cards: list[Card], wanted: set[Card], rng: Random, mood: str) -> Player:
    """A seat whose useful cards lie deep in the stack or, if "hidden", first where flipping does not show them."""
    tops = reachable_tops(rules, row) or set()
    useful = [card for card in cards if card in wanted or not all(build_misfit(rules, card, top) for top in tops)]
    idle = [card for card in cards if card not in useful]
    top = _taken(idle, 1)
    pool = idle + useful if mood == "hidden" else idle
    split = rng.choice((0, rng.randint(0, len(pool))))
    player = Player(stack=(), row=row, hand=tuple(pool[split:]), discard=tuple(pool[:split]))
    if mood == "hidden":
        shown = set(showable(rules, player, False))
        places = sorted(pool, key=lambda card: card not in shown)
        swap = dict(zip(places, pool, strict=True))
        hand, discard = (tuple(swap[card] for card in pile) for pile in (player.hand, player.discard))
        player, useful = with_hand(player, hand, discard), []
        while exposed := next((card for card in showable(rules, player, False) if card not in idle), None):
            useful.append(exposed)
            hand, discard = (tuple(card for card in pile if card != exposed) for pile in (hand, discard))
            player = with_hand(player, hand, discard)
    return with_stack(player, (*useful, *top), row)


def blunders(rules: Rules, position: Position, rng: Random) -> Iterator[Move]:
    """Cards out of reach, piles and slots that are not there, late cards, bad shuffles and races."""
    seats = range(len(position.players))
    with_gaps = [seat for seat in seats if () in position.players[seat].row]
    seat, card = rng.choice([*seats, *with_gaps * 3]), rng.choice(rules.deck.cards)
    player = position.players[seat]
    slot, gaps = rng.randint(-1, len(player.row)), [slot for slot, pile in enumerate(player.row) if not pile]
    near = [*chain(*player.row), *player.stack[-1:], *player.discard[-1:], card]
    yield Play(player=seat, card=card, onto=None)
    yield Play(player=seat, card=rng.choice(near), onto=owned(card, rng.choice(seats)))
    yield from (Build(player=seat, card=rng.choice(near), slot=each) for each in (slot, 0, -1))
    yield from (Build(player=seat, card=each, slot=gap) for gap in gaps[:1] for each in playable(rules, player))
    yield from (Refill(player=seat, slot=each) for each in (slot, *gaps[:2]))
    yield Recycle(player=seat, hand=rng.choice((None, player.discard[1:], (*player.discard[1:], card))))
    yield Remedy(hands=rng.choice((None, (), tuple(each.hand for each in position.players))))
    plays = [play for each in seats for play in _hasty_plays(rules, position, each, rng)]
    yield from rng.sample(plays, min(3, len(plays)))
    for _ in range(3):
        yield _race(plays, rng)


def _hasty_plays(rules: Rules, position: Position, seat: int, rng: Random) -> list[Play]:
    """Legal plays, plays that would have been legal earlier, and one at a venture."""
    cards, lying = playable(rules, position.players[seat]), [*chain(*position.centre)]
    late = [(card, below) for card in cards for below in lying if rules.deck.after.get(below.card) == card]
    plays = [Play(player=seat, card=card, onto=onto) for card, onto in late] + [*legal_plays(rules, position, seat)]
    if cards:
        plays.append(Play(player=seat, card=rng.choice(cards), onto=rng.choice([None, *lying])))
    return plays


def _race(plays: list[Play], rng: Random) -> Race:
    """Rivals for one pile come first, so that collisions are common."""
    drawn = rng.sample(plays, len(plays))
    mixed = sorted(drawn, key=lambda play: (play.card, play.onto) != (drawn[0].card, drawn[0].onto))
    if rng.random() < 0.9:
        one_each: dict[int, Play] = {}
        for play in mixed:
            one_each.setdefault(play.player, play)
        mixed = [*one_each.values()]
    times = (None, 1, 2, 3) if rng.random() < 0.3 else (1, 2, 3)
    return Race(plays=tuple(replace(play, at=rng.choice(times)) for play in mixed[: rng.randint(2, 4)]))
