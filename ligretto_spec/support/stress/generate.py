"""The questions about Stress: every kind of move in positions that lean towards the boundaries."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

from ligretto_spec.spec.core.cards import HIGHEST_RANK, SUITS, card_of
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.stress.merge import legal_merges
from ligretto_spec.spec.stress.moves import Call, Merge, Move, Play, Remedy
from ligretto_spec.spec.stress.pack import SLOTS, distance
from ligretto_spec.spec.stress.play import in_play, legal_plays
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.referee import legal_moves
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.questions import Miss, Question, Scenario, score_sheet, with_shuffles
from ligretto_spec.support.stress import corners

from .game import GAME
from .places import PLACES

Maker: TypeAlias = Callable[[Rules, Random, int], Question]
Layer: TypeAlias = Callable[[Rules, Random], Position]
_MOST_ROUNDS = 2000


def _one_of(rules: Rules, rng: Random, position: Position, moves: Sequence[Move]) -> Question:
    if not moves:
        raise Miss
    return with_shuffles(GAME, rules, position, [rng.choice(moves)], rng)


def _fits(rules: Rules, rng: Random, players: int) -> Question:
    suit, other = rng.choice(SUITS), rng.choice(SUITS)
    rank, step = rng.randrange(HIGHEST_RANK), rng.choice([-2, -1, -1, 0, 1, 1, 2, rng.randint(3, 10)])
    card, top = card_of(suit, rank + 1), card_of(other, (rank + step) % HIGHEST_RANK + 1)
    return Question("fits", card=card, top=top if top != card else card_of(SUITS.replace(suit, "")[0], top.rank))


def _fitting_play(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.table(rules, rng, fit=0.6, pair=rng.choice([0, 0, 0.3]))
    return _one_of(rules, rng, position, list(legal_plays(rules, position, rng.randrange(2))))


def _near_miss(rules: Rules, rng: Random, players: int) -> Question:
    position, seat = corners.table(rules, rng, fit=0.1, pair=0), rng.randrange(2)
    plays = [
        Play(player=seat, card=card, onto=pile[-1])
        for card in in_play(position.players[seat])
        for pile in position.centre
    ]
    return _one_of(rules, rng, position, sorted(plays, key=lambda play: distance(play.card, play.onto))[:2])


def _card_out_of_play(rules: Rules, rng: Random, players: int) -> Question:
    """A card that would fit, from under another, from a hand, from the other row or from the centre."""
    position, seat = corners.table(rules, rng, fit=0.6, pair=0.4), rng.randrange(2)
    own, other = position.players[seat], position.players[1 - seat]
    covered = [card for pile in own.row for card in pile[:-1]]
    cards = rng.choice([covered, covered, own.hand[-3:], list(in_play(other)), [pile[-1] for pile in position.centre]])
    tops = [pile[-1] for pile in position.centre]
    plays = [Play(player=seat, card=card, onto=top) for card in cards for top in tops if rules.fits.allows(card, top)]
    return _one_of(rules, rng, position, plays)


def _late(rules: Rules, rng: Random, players: int) -> Question:
    """A card aimed at one that it fits, which is covered by now, or is not in the centre at all."""
    position, seat = corners.table(rules, rng, fit=0.5), rng.randrange(2)
    card, pile = rng.choice(list(in_play(position.players[seat]))), rng.choice(position.centre)
    hidden = [*position.centre[0][:-1], *position.centre[1][:-1], *(c for each in position.players for c in each.hand)]
    seen = next((each for each in hidden if distance(card, each) == 1), None)
    if seen is None or len(pile) < 2:
        raise Miss
    if rng.random() < 0.85:
        place = rng.choice(pile[-3:-1])
        position = PLACES.renamed(position, {seen: place, place: seen})
    return _one_of(rules, rng, position, [Play(player=seat, card=card, onto=seen)])


def _merge(rules: Rules, rng: Random, players: int) -> Question:
    position, seat = corners.table(rules, rng, pair=rng.choice([0.2, 0.5])), rng.randrange(2)
    cards = [card for pile in position.players[seat].row for card in pile]
    wild = [Merge(player=seat, card=card, slot=slot) for card in cards for slot in range(SLOTS)]
    pairs = list(legal_merges(Rules(), position, seat))
    return _one_of(rules, rng, position, pairs if pairs and rng.random() < 0.7 else wild)


def _call(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.table(rules, rng, tops="equal", pair=rng.choice([0, 0, 0.3]))
    return _one_of(rules, rng, position, [Call(player=0), Call(player=1)])


def _call_that_leaves_no_hand(rules: Rules, rng: Random, players: int) -> Question:
    """Piles so small that they all go into the other player's gaps, or nearly."""
    caller = rng.randrange(2)
    hands, slots = [seat == caller for seat in range(2)], [rng.randint(1, 2)] * 2
    position = corners.table(rules, rng, hands=hands, slots=slots, tops="equal", pair=0)
    return _one_of(rules, rng, corners.trimmed(position, rng.randint(1, 2)), [Call(player=caller)])


def _false_call(rules: Rules, rng: Random, players: int) -> Question:
    """On different tops, often just after a card has covered equal ones."""
    position, call = (
        corners.table(rules, rng, tops=rng.choice(["equal", "different"]), fit=0.6),
        Call(player=rng.randrange(2)),
    )
    plays = list(legal_plays(rules, position, rng.randrange(2)))
    moves: list[Move] = [*plays[: rng.randint(0, 1)], call]
    return with_shuffles(GAME, rules, position, moves, rng)


def _stalemate(*hands: Sequence[bool]) -> Maker:
    def make(rules: Rules, rng: Random, players: int) -> Question:
        position = corners.stalled(rules, rng, rng.choice(hands))
        return _one_of(rules, rng, position, [Remedy()])

    return make


def _nearly_stalled(rules: Rules, rng: Random) -> Position:
    """A stalemate, or one card, one pair or one call away from it."""
    fit, pair = rng.choice([(0, 0), (0.12, 0), (0, 0.15), (0, 0.3)])
    return corners.table(rules, rng, fit=fit, pair=pair)


def _remedy(rules: Rules, rng: Random, players: int) -> Question:
    return _one_of(rules, rng, _nearly_stalled(rules, rng), [Remedy()])


def _last_cards(rules: Rules, rng: Random, players: int) -> Question:
    """A last card or two. The other pile's top is often of that rank, so that a call may follow."""
    seat = rng.randrange(2)
    hands, slots = [other != seat and rng.random() < 0.7 for other in range(2)], [rng.choice([1, 1, 2])] * 2
    position = corners.table(rules, rng, hands=hands, slots=slots, fit=1)
    if not (plays := list(legal_plays(rules, position, seat))):
        raise Miss
    play = rng.choice(plays)
    top = next(pile[-1] for pile in position.centre if play.onto not in pile)
    twins = [card for pile in position.centre for card in pile[:-1] if card.rank == play.card.rank]
    if twins and rng.random() < 0.6:
        position = PLACES.renamed(position, {top: twins[0], twins[0]: top})
    moves: list[Move] = [play, Call(player=1 - seat)] if rng.random() < 0.3 else [play]
    return with_shuffles(GAME, rules, position, moves, rng)


def _after_the_end(rules: Rules, rng: Random, players: int) -> Question:
    position = corners.finished(rules, rng)
    running = Position(players=position.players, centre=position.centre)
    moves = [Remedy(), *(move for seat in range(2) for move in legal_moves(rules, running, seat))]
    do = rng.choice(moves).do
    return _one_of(rules, rng, position, [move for move in moves if move.do == do])


def _asking(op: str, lay: Layer, ended: float) -> Maker:
    def make(rules: Rules, rng: Random, players: int) -> Question:
        position = (corners.finished if rng.random() < ended else lay)(rules, rng)
        return Question(op, position, player=rng.randrange(2) if op == "legal" else 0)

    return make


def _pointless(rules: Rules, rng: Random, players: int) -> Question:
    """A round in which nobody has a point. No real score sheet tells one round from a goal of one point."""
    return score_sheet([rng.sample([0, -rng.randint(0, 9)], 2)])


def _near_the_goal(rules: Rules, rng: Random, players: int) -> Question:
    """As many rounds, or as many wins for the leader, as one of the policy's numbers, give or take one."""
    numbers = [getattr(rules.win, key.name) for key in keys_of(type(rules.win)) if key.numbers and not key.is_list]
    mark = rng.choice([*numbers * 4, rng.randint(1, 6)]) + rng.choice([-1, 0, 0, 1])
    if not 0 < mark <= _MOST_ROUNDS:
        raise Miss
    behind = rng.choice([0, mark // 2, rng.randint(0, mark), mark - 1, mark])
    wins = rng.sample([rng.choice([mark, mark - behind]), behind], 2)
    rounds = [[1 - seat, seat] for seat, count in enumerate(wins) for _ in range(count)]
    return score_sheet(rng.sample(rounds, len(rounds)))


SCENARIOS: tuple[Scenario[Rules], ...] = (
    Scenario(name="fits", make=_fits, options=("fits",), share=250),
    Scenario(name="fitting-play", make=_fitting_play, options=("pairs",), share=250),
    Scenario(name="near-miss", make=_near_miss, options=("fits",), share=80),
    Scenario(name="card-out-of-play", make=_card_out_of_play, share=80),
    Scenario(name="late", make=_late, share=100),
    Scenario(name="merge", make=_merge, options=("pairs",), share=140),
    Scenario(name="call", make=_call, options=("pickup",), share=120),
    Scenario(name="call-that-leaves-no-hand", make=_call_that_leaves_no_hand),
    Scenario(name="false-call", make=_false_call),
    Scenario(name="turn-up", make=_stalemate((True, True))),
    Scenario(name="lone-turn-up", make=_stalemate((True, False), (False, True)), options=("lone",), share=70),
    Scenario(name="gather", make=_stalemate((False, False)), share=70),
    Scenario(name="near-stalemate", make=_remedy, options=("fits", "pairs"), share=100),
    Scenario(name="last-cards", make=_last_cards, share=100),
    Scenario(name="after-the-end", make=_after_the_end, share=70),
    Scenario(name="legal", make=_asking("legal", corners.table, 0.1), options=("fits", "pairs"), share=100),
    Scenario(name="stuck", make=_asking("stuck", _nearly_stalled, 0), options=("fits", "pairs"), share=200),
    Scenario(name="score", make=_asking("score", corners.table, 0.5), share=60),
    Scenario(name="match", make=_near_the_goal, options=("win",), share=100),
    Scenario(name="pointless-round", make=_pointless, options=("win",), share=12),
)
