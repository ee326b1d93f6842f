"""The next move of a live game: one that shows something new if there is any, and otherwise one that makes progress."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from operator import itemgetter
from random import Random
from typing import Any

from ligretto_spec.conformance import rivals
from ligretto_spec.conformance.clients.client import Client
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.traces import trace_step
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.support.live import live_play_of
from ligretto_spec.support.places import places_of
from ligretto_spec.support.questions import AnyStep, playing
from ligretto_spec.support.simulation import simulator_of

from .games import Follower

_EXPLORING = 0.35
"""The share of the moves that is chosen for being new. The others bring the round to its end."""
_NEVER_SEEN = 0.99
"""A move is newer than this if it has a feature that no earlier one had."""
_WITH_A_RIVAL = 0.25
_OUT_OF_TURN = 0.15
_SMALL = 3
"""A pile with fewer cards than this is at a boundary."""
_ENOUGH_IN_VAIN = 4
"""A feature is avoided once it has stalled or ended so many games, and has seldom done anything else."""
_IDLE_BEFORE_PROMPT = 3
_MOST_IDLE_WHEN_STUCK = 20
_AFTER_THE_END = 6
_MOST_IMPOSSIBLE = 40
"""A game is given up after so many moves in a row from positions that the rules never lead to."""


@dataclass(eq=False)
class Choice:
    """A move, with the ways in which it can be like earlier ones."""

    move: Any
    """Without the shuffle that its step may have."""
    step: AnyStep
    sort: Hashable
    _features: Iterable[Hashable]

    @cached_property
    def features(self) -> Sequence[Hashable]:
        """They cost more than the step, and most moves that only make progress are dropped without them."""
        return list(self._features)


class Steering:
    """Remembers what the games so far have covered."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(f"{seed}/live")
        self.covered: Counter[Hashable] = Counter()
        self.in_vain: Counter[Hashable] = Counter()
        """For each feature: how often the program wrongly refused such a move, or was left with no valid position."""
        self.threshold = 0.5
        """How new a move must be. It rises and falls so that about the same share of moves is."""

    def novelty(self, choice: Choice) -> float:
        """Mostly that of its rarest feature. A move that ends the round is held back, so that others come first."""
        rarities = [1 / (1 + self.covered.get(each, 0)) for each in choice.features]
        novelty = max(rarities) + 0.01 * sum(rarities)
        ends = choice.step.ruling.position.over and not choice.step.before.over
        return novelty * self.rng.random() ** 4 if ends else novelty

    def avoids(self, choice: Choice) -> bool:
        """Whether the program would most likely get the move wrong again, in a way that wastes it."""
        if not self.in_vain:
            return False
        counts = ((self.in_vain[each], self.covered[each]) for each in choice.features if each in self.in_vain)
        return any(vain >= _ENOUGH_IN_VAIN and 4 * vain > 3 * made for vain, made in counts)


class Chooser:
    """Chooses the moves of one game, for every seat. A `hurried` game tries only what has never been tried."""

    def __init__(self, steering: Steering, judge: Judge, follower: Follower, client: Client, *, hurried: bool) -> None:
        self._steering, self._judge, self._follower, self._client = steering, judge, follower, client
        self._live, self._simulator, self._rng = live_play_of(judge.game), simulator_of(judge.game), steering.rng
        self._rivals, self._is_hurried = list(_rivals(judge)), hurried
        self._last: dict[int | None, Hashable] = {}
        self._depth: Counter[int | None] = Counter()
        """How many cards each seat has dug out since it last rearranged its cards."""
        self._tried: defaultdict[Any, set[Any]] = defaultdict(set)
        """Each move that has changed nothing, with its player's cards, or else the whole position, at the time."""
        self._idle = 0
        self._shufflers: dict[str, RuleSet] = {}
        self._tastes: dict[Hashable, float] = {}

    def choices(self) -> Iterator[Choice]:
        """One move after another, as long as the game can go on. The caller makes each before it takes the next."""
        impossible = after_the_end = 0
        while (position := self._follower.position) is not None and after_the_end < _AFTER_THE_END:
            impossible = 0 if self._judge.is_possible(position) else impossible + 1
            choice = (not impossible and self._newest(position)) or self._progress(position)
            if not choice or impossible > _MOST_IMPOSSIBLE:
                return
            yield choice
            self._note(choice)
            after_the_end += position.over

    def with_order(self, step: AnyStep) -> Any:
        """A move with the shuffle that any nearby rules need. Rules that do not shuffle ignore it."""
        game, position, move = self._judge.game, step.before, step.move
        if move.do not in self._shufflers:
            nearby = (self._judge.rules, *self._rivals)
            shufflers = (rules for rules in nearby if game.shuffled(rules, position, move, self._rng) != move)
            self._shufflers[move.do] = next(shufflers, self._judge.rules)
        return game.shuffled(self._shufflers[move.do], position, move, self._rng)

    def _note(self, choice: Choice) -> None:
        step, after, seat = choice.step, self._follower.position, _seat(choice.step.move)
        self._steering.covered.update(choice.features)
        if not self._follower.was_right and after in (None, step.before):
            self._steering.in_vain.update(choice.features)
        if after == step.before:
            is_own = seat is not None and not self._follower.was_right
            self._tried[choice.move].add(step.before.players[seat] if is_own else step.before)
        elif step.ruling.legal and step.move.do in self._judge.conformance.rearranging:
            self._last[seat], self._idle, self._depth[seat] = choice.sort, self._idle + 1, 0
        elif step.ruling.legal:
            self._last[seat], self._idle = choice.sort, 0
            self._depth[seat] += self._live.dug == self._judge.conformance.source(step) != ""

    def _newest(self, position: Any) -> Choice | None:
        steering = self._steering
        scored = ((steering.novelty(each), each) for each in self._candidates(position))
        novelty, best = max(scored, key=itemgetter(0), default=(0, None))
        is_new = position.over or novelty > (_NEVER_SEEN if self._is_hurried else steering.threshold)
        if not self._is_hurried:
            steering.threshold = min(steering.threshold * (1 + 0.1 * (is_new - _EXPLORING)), _NEVER_SEEN)
        return best if is_new else None

    def _candidates(self, position: Any) -> Iterator[Choice]:
        """The attempts of one seat, and at times its legal moves under nearby rules."""
        judge, rng = self._judge, self._rng
        seat = getattr(position, "turn", None)
        if seat is None or rng.random() < _OUT_OF_TURN:
            weights = [1 + 3 * len(self._small_piles(player)) for player in position.players]
            (seat,) = rng.choices(range(len(weights)), weights)
        moves = list(self._live.attempts(judge.rules, self._follower.as_written, seat, rng))
        if rival := rng.choice(self._rivals) if rng.random() < _WITH_A_RIVAL else None:
            legal = judge.game.legal_moves(rival, position, seat)
            moves += rng.sample(legal, min(len(legal), 3))
        return filter(None, (self._choice(position, move, rival) for move in dict.fromkeys(moves)))

    def _choice(self, position: Any, move: Any, rival: RuleSet | None = None) -> Choice | None:
        judge = self._judge
        if not judge.limits.has(move.do) or self._client.has_given_up(playing(None, move).kind):
            return None
        step = judge.step(position, move)
        if step.ruling.code in judge.conformance.chance_codes:
            step = judge.step(position, judge.game.shuffled(judge.rules, position, move, self._rng))
        sort = move.do, step.ruling.code, judge.conformance.source(step)
        if self._is_tried(position, move) or judge.step_skip_reason(step, True):
            return None
        choice = Choice(move, step, sort, self._features(step, sort, rival))
        return None if self._steering.avoids(choice) else choice

    def _is_tried(self, position: Any, move: Any) -> bool:
        seat, earlier = _seat(move), self._tried.get(move)
        return earlier is not None and (position in earlier or (seat is not None and position.players[seat] in earlier))

    def _features(self, step: AnyStep, sort: tuple[Hashable, ...], rival: RuleSet | None) -> Iterator[Hashable]:
        yield sort, step.ruling.steps
        yield from product([sort[:2]], self._circumstances(step, sort))
        if rival:
            theirs = self._judge.game.judge(rival, step.before, step.move)
            if theirs.legal != step.ruling.legal or theirs.position != step.ruling.position:
                yield step.move.do, rival

    def _circumstances(self, step: AnyStep, sort: Hashable) -> Iterator[Hashable]:
        if step.before.over:
            return
        yield from self._live.situations(step)
        if (seat := _seat(step.move)) is not None and (step.ruling.legal or not hasattr(step.move, "card")):
            yield from ((sort, each) for each in self._small_piles(step.before.players[seat]))
        if step.ruling.position != step.before:
            yield from (each for each in trace_step(self._judge, step).premises if each.is_special)
        if step.ruling.legal and self._live.dug:
            yield from ((sort, "after", self._last.get(seat)), (sort, "depth", self._depth[seat]))

    def _small_piles(self, player: Any) -> list[tuple[str, int]]:
        piles = ((name, getattr(player, name, None)) for name in self._piles)
        return [(name, len(pile)) for name, pile in piles if pile is not None and len(pile) < _SMALL]

    @cached_property
    def _piles(self) -> Sequence[str]:
        return places_of(self._judge.game).piles

    def _progress(self, position: Any) -> Choice | None:
        """What a model player would do. Each game has its own taste for each sort of move."""
        seats = self._rng.sample(range(len(position.players)), len(position.players))
        choices = list(islice(filter(None, (self._usual(position, seat) for seat in seats)), 4))
        if not position.over and (not choices or (self._idle and self._idle % _IDLE_BEFORE_PROMPT == 0)):
            prompt = self._simulator.prompt(self._judge.rules, position, self._rng)
            if choice := prompt and self._choice(position, prompt):
                return choice
            if prompt and self._idle > _MOST_IDLE_WHEN_STUCK:
                return None
        return self._rng.choices(choices, [self._weight(each) for each in choices])[0] if choices else None

    def _usual(self, position: Any, seat: int) -> Choice | None:
        rules, moves = self._judge.rules, list(self._judge.game.legal_moves(self._judge.rules, position, seat))
        while moves and (move := self._simulator.default_choice(rules, position, seat, moves, self._rng)):
            if choice := self._choice(position, self._as_sent(position, seat, move)):
                return choice
            moves.remove(move)
        return None

    def _as_sent(self, position: Any, seat: int, move: Any) -> Any:
        """For a kind of move that the program does not list: another that a habit may turn into it."""
        judge = self._judge
        if judge.limits.has(move.do):
            return move
        attempts = self._live.attempts(judge.rules, position, seat, Random(0))
        others = (each for each in attempts if judge.limits.has(each.do))
        return next((each for each in others if move.do in (made.do for made in judge.readings(position, each))), move)

    def _weight(self, choice: Choice) -> float:
        move = choice.step.move
        if choice.step.ruling.position.over:
            return self._tastes.setdefault("end", self._rng.choice([0.1, 10]))
        if move.do in self._judge.conformance.rearranging:
            return 0.1 ** self._depth[move.player]
        return self._tastes.setdefault(choice.sort, self._rng.choice([3, 10, 100]))


def _seat(move: Any) -> int | None:
    return getattr(move, "player", None)


def _rivals(judge: Judge) -> Iterator[RuleSet]:
    """The rule sets that differ in one kind or key, and have the same cards. Bugs are often like one of them."""
    rules = judge.rules
    for option in (each for each in options_of(type(rules)) if each.name not in judge.conformance.setup):
        policy = getattr(rules, option.name)
        near = (each for key in keys_of(type(policy)) if not key.is_list for each in rivals.near_values(policy, key))
        yield from rivals.with_each(rules, option.name, [*rivals.other_kinds(option, policy), *near])
