"""Ligretto's part in live games."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, Owned
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.ligretto.centre import misfit, openings
from ligretto_spec.spec.ligretto.moves import Build, Call, Flip, Move, Play, Race, Recycle, Refill, Remedy
from ligretto_spec.spec.ligretto.play import legal_plays
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.live import LivePlay

from .conformance.habits import LigrettoStep, source_of

_TIMES = (None, 90, 100, 100, 120)


def _attempts(rules: Rules, position: Position, seat: int, rng: Random) -> Sequence[Move]:
    player = position.players[seat]
    slot = rng.randrange(len(player.row))
    moves: list[Move] = [Flip(player=seat), Recycle(player=seat), Refill(player=seat, slot=slot), Call(player=seat)]
    if rng.random() < 0.1:
        # Ruling on a stalemate is slow.
        moves.append(Remedy())
    plays = list(_plays(rules, position, seat, rng))
    return [*moves, *plays, *_builds(rules, player, seat, rng), *_races(rules, position, plays, rng)]


def _tops(player: Player) -> list[Card]:
    return [pile[-1] for pile in (player.stack, player.discard, *player.row) if pile]


def _covered(player: Player) -> list[Card]:
    return [
        *player.stack[-2:-1],
        *player.discard[-3:-1],
        *player.hand[-1:],
        *chain(*(pile[:-1] for pile in player.row)),
    ]


def _plays(rules: Rules, position: Position, seat: int, rng: Random) -> Iterator[Play]:
    """Cards that fit, wherever they lie; cards that would have fitted earlier; and cards that nearly fit."""
    player, centre = position.players[seat], tuple(filter(None, position.centre))
    wanted, tops = openings(rules.deck, centre), _tops(player)
    buried = [*player.stack[:1], *player.discard[:1], *player.hand[:1]]
    for card in (card for card in (*tops, *_covered(player), *buried) if card in wanted):
        yield Play(player=seat, card=card, onto=rng.choice(wanted[card]))
    for card in rng.sample(tops, min(len(tops), 2)):
        number = rules.deck.number[card]
        near = [pile[-1] for pile in centre if pile[-1].card.suit == card.suit or len(pile) == number - 1]
        yield Play(player=seat, card=card, onto=rng.choice(near) if near and rng.random() < 0.9 else None)
        passed = [pile[number - 2] for pile in centre if 1 < number <= len(pile)]
        if earlier := [each for each in passed if not misfit(rules.deck, card, each.card)]:
            yield Play(player=seat, card=card, onto=rng.choice(earlier))
    if player.hand and tops:
        # A card that is still in a hand names no pile.
        absent = Owned(f"{rng.choice(player.hand)}@{seat}")
        yield from (
            Play(player=seat, card=card, onto=absent) for card in tops if not misfit(rules.deck, card, absent.card)
        )


def _builds(rules: Rules, player: Player, seat: int, rng: Random) -> Iterator[Build]:
    """Cards onto one that is about one higher or onto a gap, and one card anywhere."""
    cards, number = [*_tops(player), *_covered(player)], rules.deck.number
    slot = rng.randrange(len(player.row))
    pile = player.row[slot]
    near = [card for card in cards if not pile or number[pile[-1]] - number[card] == 1]
    for card in (*rng.sample(near, min(len(near), 3)), *rng.sample(cards, min(len(cards), 1))):
        yield Build(player=seat, card=card, slot=slot)


def _races(rules: Rules, position: Position, plays: Sequence[Play], rng: Random) -> Iterator[Race]:
    """Equal cards for one pile if another seat has one, and otherwise any two cards at once."""
    if not plays or position.over:
        return
    whole, own = replace(position, centre=tuple(filter(None, position.centre))), rng.choice(plays[:2])
    others = [
        each for seat in range(len(whole.players)) if seat != own.player for each in legal_plays(rules, whole, seat)
    ]
    rivals = {each.player: each for each in others if (each.card, each.onto) == (own.card, own.onto)}
    if racers := list(rivals.values()) or rng.sample(others, min(len(others), 1)):
        racers.insert(rng.randint(0, len(racers)), own)
        yield Race(plays=tuple(replace(each, at=rng.choice(_TIMES)) for each in racers))


def _situations(step: LigrettoStep) -> Iterator[Hashable]:
    move, before, number = step.move, step.before, step.rules.deck.number
    if isinstance(move, Race):
        yield tuple((ruling.code, ruling.steps) for ruling in step.ruling.plays or ())
        yield (
            tuple(sorted(range(len(move.plays)), key=lambda index: move.plays[index].at or 0)),
            len({p.onto for p in move.plays}),
        )
    if not isinstance(move, Play | Build):
        return
    player = before.players[move.player]
    source, pile = source_of(player, move.card)
    yield source, min(pile[::-1].index(move.card), 3) if pile else None
    target = [move.onto.card] if isinstance(move, Play) and move.onto else []
    for top in player.row[move.slot][-1:] if isinstance(move, Build) else target:
        gap = number[move.card] - number[top]
        is_near = gap == (1 if isinstance(move, Play) else -1)
        yield (move.card.suit, top.suit) if is_near else (move.card.suit == top.suit, max(-3, min(gap, 3)))
        yield move.card.suit == top.suit, number[move.card] == 1, number[top] == step.rules.deck.ranks
    if isinstance(move, Play) and not move.onto:
        yield min(number[move.card], 3), number[move.card] == step.rules.deck.ranks


def _completed(rules: Rules, data: Data) -> Data:
    """A centre card belongs to a seat that lacks it. The cards that are then left over were in finished piles."""
    lacking: defaultdict[Card, list[int]] = defaultdict(list)
    for seat, player in enumerate(data["players"]):
        held = {Card(name) for name in chain(player["stack"], player["hand"], player["discard"], *player["row"])}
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
    completed=_completed,
    as_written=_as_written,
    dug="discard",
    hidden=("stalemate",),
)
