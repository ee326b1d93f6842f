"""Ligretto's part in live games."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, product
from random import Random
from typing import TypeVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, Owned, owned
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.ligretto.centre import misfit, openings
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.play import legal_plays
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Premise
from ligretto_spec.support.live import LivePlay

from .conformance.habits import LigrettoStep, plays_in, source_of

T = TypeVar("T")
_TIMES = (None, 90, 100, 100, 120)
_NOW_AND_THEN = 0.1
_FEW_WAYS_ON = 2
_LOCKED = "below the last packet"


def _attempts(rules: Rules, written: Position, seat: int, rng: Random) -> Sequence[Move]:
    """Each plain move where it is legal or nearly so, and otherwise now and then."""
    position = replace(written, centre=tuple(filter(None, written.centre)))
    player = position.players[seat]
    slot = rng.choice([index for index, pile in enumerate(player.row) if not pile] * 4 + [*range(len(player.row))])
    is_near: dict[Move, bool] = {
        Flip(player=seat): len(player.hand) < rules.flip.count or rules.flip.waits(),
        Recycle(player=seat): len(player.hand) < rules.flip.count,
        Refill(player=seat, slot=slot): () in player.row,
        Call(player=seat): any(len(each.stack) < 2 for each in position.players),
        Remedy(): len(position.players) < 4 and len(_ways_on(rules, position)) <= _FEW_WAYS_ON,
    }
    moves = [move for move, near in is_near.items() if near or position.over or rng.random() < _NOW_AND_THEN]
    return [
        *moves,
        *_plays(rules, position, seat, rng),
        *_builds(rules, player, seat, rng),
        *_races(rules, position, rng),
    ]


def _tops(player: Player) -> list[Card]:
    return [pile[-1] for pile in (player.stack, player.discard, *player.row) if pile]


def _covered(player: Player) -> list[Card]:
    in_row = chain(*(pile[:-1] for pile in player.row))
    return [*player.stack[-2:-1], *player.discard[-3:-1], *player.hand[-1:], *in_row]


def _some(moves: Sequence[T], count: int, rng: Random) -> list[T]:
    return rng.sample(moves, min(len(moves), count))


def _plays(rules: Rules, position: Position, seat: int, rng: Random) -> Iterator[Play]:
    """Cards that fit, wherever they lie; cards that are aimed at a covered or absent card; and near misses."""
    player, number, wanted = position.players[seat], rules.deck.number, openings(rules.deck, position.centre)
    tops, hidden = _tops(player), [*_covered(player), *player.stack[:1], *player.discard[:1], *player.hand[:1]]
    for card in (
        *(card for card in tops if card in wanted),
        *_some([each for each in hidden if each in wanted], 1, rng),
    ):
        yield Play(player=seat, card=card, onto=rng.choice(wanted[card]))
    near: list[tuple[Card, Owned | None]] = [(card, None) for card in _some(tops, 1, rng)]
    late: list[tuple[Card, Owned | None]] = []
    for card, pile in product(tops, position.centre):
        is_own_suit, is_next = card.suit == pile[0].card.suit, len(pile) == number[card] - 1
        near += [(card, pile[-1])] if is_own_suit != is_next else []
        late += [(card, pile[number[card] - 2])] if is_own_suit and 1 < number[card] <= len(pile) else []
        late += [(card, pile[-2])] if is_own_suit and is_next and len(pile) > 1 else []
        if number[card] == 1 and len(pile) == rules.deck.ranks:
            yield Play(player=seat, card=card, onto=pile[-1])
    # A card that is still in a hand names no pile.
    late += [
        (card, owned(top, seat))
        for top in _some(player.hand, 1, rng)
        for card in tops
        if not misfit(rules.deck, card, top)
    ]
    yield from (Play(player=seat, card=card, onto=onto) for card, onto in (*_some(near, 2, rng), *_some(late, 1, rng)))


def _builds(rules: Rules, player: Player, seat: int, rng: Random) -> Iterator[Build]:
    """Cards onto a gap or onto one that is one higher, also round the corner; and now and then a card anywhere."""
    if not rules.building.draws_on() and rng.random() > 3 * _NOW_AND_THEN:
        return
    number, ranks = rules.deck.number, rules.deck.ranks
    pairs = list(product([*_tops(player), *_covered(player)], range(len(player.row))))
    gaps = [(card, slot) for card, slot in pairs if not player.row[slot]]
    near = [
        (card, slot)
        for card, slot in pairs
        for top in player.row[slot][-1:]
        if (number[top] - number[card]) % ranks == 1
    ]
    for card, slot in (*_some(near, 2, rng), *_some(gaps, 1, rng), *_some(pairs, 1, rng)):
        yield Build(player=seat, card=card, slot=slot)


def _races(rules: Rules, position: Position, rng: Random) -> Iterator[Race]:
    """Equal cards of several seats if there are any, and any two or three cards at once."""
    plays = [play for seat in range(len(position.players)) for play in legal_plays(rules, position, seat)]
    rng.shuffle(plays)
    cards = list({(play.player, play.card): play for play in plays}.values())
    equal = max(([each for each in cards if each.card == play.card] for play in cards), key=len, default=[])
    for racers in (equal, cards[: rng.choice([2, 3])]):
        if len(racers) > 1:
            yield Race(plays=tuple(replace(play, at=rng.choice(_TIMES)) for play in racers))


def _ways_on(rules: Rules, position: Position) -> frozenset[tuple[bool, str, bool]]:
    """Where the cards lie that fit the centre, whether they are 1s, and whether the last seat has them."""
    wanted, ways = openings(rules.deck, position.centre), set()
    for player in position.players:
        is_last = player is position.players[-1]
        places = {"stack": player.stack[-1:], "top": player.discard[-1:], "discard": player.discard[:-1]}
        for name, cards in (places | {"hand": player.hand, "row": tuple(chain(*player.row))}).items():
            ways |= {(is_last, name, None in wanted[card]) for card in cards if card in wanted}
        if not player.stack or () in player.row:
            ways.add((is_last, "gap" if player.stack else "call", False))
    return frozenset(ways)


def _situations(step: LigrettoStep) -> Iterator[Hashable]:
    rules, move, before = step.rules, step.move, step.before
    if isinstance(move, Play | Build):
        yield from _of_a_card(step, move)
    elif isinstance(move, Race):
        yield from _of_a_race(step, move)
    elif isinstance(move, Remedy):
        yield ways if len(ways := _ways_on(rules, before)) <= _FEW_WAYS_ON else None
    elif isinstance(move, Flip) and rules.flip.waits():
        player, wanted = before.players[move.player], openings(rules.deck, before.centre)
        yield frozenset((source_of(player, card)[0], None in wanted[card]) for card in _tops(player) if card in wanted)
    elif isinstance(move, Call):
        yield sum(not player.stack for player in before.players)


def _of_a_card(step: LigrettoStep, move: Play | Build) -> Iterator[Hashable]:
    player, number, ranks = step.before.players[move.player], step.rules.deck.number, step.rules.deck.ranks
    source, pile = source_of(player, move.card)
    yield source, min(pile[::-1].index(move.card), 3) if pile else None
    if step.ruling.code in ("not-available", "no-building"):
        return
    if isinstance(move, Build):
        top = next(reversed(player.row[move.slot]), None)
    else:
        top = move.onto.card if move.onto else None
        yield move.card in openings(step.rules.deck, step.before.centre), top is None
    if top is None:
        yield source, bool(player.stack), number[move.card] in (1, 2), number[move.card] == ranks
    elif (gap := number[move.card] - number[top]) == (1 if isinstance(move, Play) else -1):
        yield frozenset((move.card.suit, top.suit))
    else:
        yield move.card.suit == top.suit, gap if abs(gap) in (0, 1, 2, ranks - 1) else None


def _of_a_race(step: LigrettoStep, race: Race) -> Iterator[Hashable]:
    first, second, *more = race.plays
    is_equal, is_one_pile = first.card == second.card, first.onto == second.onto
    yield is_equal, is_one_pile, first.onto is None, bool(more), first.player == second.player
    if is_equal and is_one_pile and first.onto:
        yield first.player < second.player
        yield first.at, second.at
    if step.ruling.position.over:
        yield tuple(ruling.legal for ruling in step.ruling.plays or ())


def _history(steps: Sequence[LigrettoStep]) -> Iterator[Premise]:
    """Some apps keep the last packet apart from the rest of the discard."""
    move = steps[-1].move
    if any(_is_below_the_packet(steps, each) for each in ([move] if isinstance(move, Build) else plays_in(move))):
        yield from [Premise("build.sources", _LOCKED)] if isinstance(move, Build) else ()
        yield Premise("play.sources", _LOCKED)


def _is_below_the_packet(steps: Sequence[LigrettoStep], move: Play | Build) -> bool:
    discard, flip = steps[-1].before.players[move.player].discard, Flip(player=move.player)
    if move.card not in discard[-1:]:
        return False
    last = next((each for each in reversed(steps) if each.move == flip and each.ruling.legal), None)
    return last is not None and discard == last.before.players[move.player].discard[: len(discard)]


def _completed(rules: Rules, data: Data) -> Data:
    """A centre card belongs to a seat that lacks it. The cards that are then left over were in finished piles."""
    lacking: defaultdict[Card, list[int]] = defaultdict(list)
    for seat, player in enumerate(data["players"]):
        held = set(chain(player["stack"], player["hand"], player["discard"], *player["row"]))
        held.update([Card(name) for name in held.difference(rules.deck.cards)])
        for card in rules.deck.cards:
            if card not in held:
                lacking[card].append(seat)

    def with_owner(name: str) -> str:
        face, _, given = name.partition("@")
        if not (seats := lacking[Card(face)]):
            raise InvalidInput(f"no seat lacks {face}.")
        seat = next((seat for seat in seats if str(seat) == given), seats[0])
        seats.remove(seat)
        return f"{face}@{seat}"

    centre = [[with_owner(name) for name in pile] for pile in data["centre"] if pile]
    for run in (whole_pile(rules.deck, suit) for suit in rules.deck.suits):
        while lacking[run[0]]:
            centre.append([with_owner(card) for card in run])
    return {**data, "centre": centre}


def _as_written(position: Position, data: Data) -> Position:
    piles = iter(position.centre)
    return replace(position, centre=tuple(next(piles) if pile else () for pile in data["centre"]))


LIVE = LivePlay[Rules, Position, Move](
    attempts=_attempts,
    situations=_situations,
    history=_history,
    completed=_completed,
    as_written=_as_written,
    dug="discard",
)
