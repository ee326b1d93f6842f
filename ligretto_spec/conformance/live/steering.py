"""The next move of a live game: one that shows something new if there is any, and otherwise one that makes progress."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ligretto_spec.conformance import rivals
from ligretto_spec.conformance.clients.client import Client
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.traces import trace_step
from ligretto_spec.spec.core.policy import keys_of
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.support.conformance import COULD_BE
from ligretto_spec.support.live import live_play_of
from ligretto_spec.support.places import places_of
from ligretto_spec.support.questions import AnyStep, playing
from ligretto_spec.support.simulation import simulator_of

from .games import Follower

_EXPLORING = 0.45
"""The share of the moves that is chosen for being new. The others bring the round to its end."""
_MOST_CANDIDATES = 7
_WITH_A_RIVAL = 0.3
_OUT_OF_TURN = 0.15
_SMALL = 3
"""A pile with fewer cards than this is at a boundary."""
_ENOUGH_IN_VAIN = 5
"""After a sort of move has stalled or ended so many games, it is seldom made again."""
_IDLE_BEFORE_PROMPT = 5


class Choice(NamedTuple):
    """A move, with the ways in which it can be like earlier ones."""

    step: AnyStep
    sort: Hashable
    features: Sequence[Hashable]


class Steering:
    """Remembers what the games so far have covered."""

    def __init__(self, seed: int) -> None:
        self.rng = Random(f"{seed}/live")
        self.covered: Counter[Hashable] = Counter()
        self.in_vain: Counter[Hashable] = Counter()
        self.threshold = 0.5
        """How new a move must be. It rises and falls so that about the same share of moves is."""


class Chooser:
    """Chooses the moves of one game, for every seat."""

    def __init__(self, steering: Steering, judge: Judge, follower: Follower, client: Client) -> None:
        self._client = client
        self._steering, self._judge, self._follower, self._rng = steering, judge, follower, steering.rng
        self._live, self._simulator = live_play_of(judge.game), simulator_of(judge.game)
        self._rivals = list(_rivals(judge))
        self._last: dict[int | None, Hashable] = {}
        self._depth: Counter[int | None] = Counter()
        """How many cards each seat has dug out since it last rearranged its cards."""
        self._tried: set[Any] = set()
        """The moves that have left the present position as it is."""
        self._idle = 0
        self._shufflers: dict[str, RuleSet] = {}
        self._tastes: dict[Hashable, float] = {}

    def choose(self) -> Choice | None:
        """The next move, if any may be asked."""
        steering, position = self._steering, self._follower.position
        best = None
        if self._judge.is_possible(position):
            best = max(self._candidates(position), key=self._novelty, default=None)
        if best and (position.over or self._novelty(best) > steering.threshold):
            steering.threshold *= 1 + 0.1 * (1 - _EXPLORING)
            return best
        steering.threshold *= 1 - 0.1 * _EXPLORING
        return self._progress(position) if not position.over else None

    def made(self, choice: Choice) -> None:
        """Note a move that has been sent and followed."""
        step, after = choice.step, self._follower.position
        self._steering.covered.update(choice.features)
        if not self._follower.was_right and after in (None, step.before):
            self._steering.in_vain[choice.sort] += 1
        self._tried = self._tried | {step.move} if after == step.before else set()
        seat = getattr(step.move, "player", None)
        self._last[seat] = choice.sort
        if step.ruling.legal and step.move.do in self._judge.conformance.rearranging:
            self._idle, self._depth[seat] = self._idle + 1, 0
        elif step.ruling.legal:
            self._idle = 0
            self._depth[seat] += self._live.dug == self._judge.conformance.source(step) != ""

    def with_order(self, position: Any, move: Any) -> Any:
        """The move with the shuffle that any nearby rules need. Rules that do not shuffle ignore it."""
        game = self._judge.game
        if move.do not in self._shufflers:
            nearby = (self._judge.rules, *self._rivals)
            shufflers = (rules for rules in nearby if game.shuffled(rules, position, move, self._rng) != move)
            self._shufflers[move.do] = next(shufflers, self._judge.rules)
        return game.shuffled(self._shufflers[move.do], position, move, self._rng)

    def _candidates(self, position: Any) -> Iterator[Choice]:
        judge, rng = self._judge, self._rng
        rival = rng.choice(self._rivals) if rng.random() < _WITH_A_RIVAL else None
        seat = getattr(position, "turn", None)
        if seat is None or rng.random() < _OUT_OF_TURN:
            seat = rng.randrange(len(position.players))
        moves = list(self._live.attempts(judge.rules, self._follower.as_written, seat, rng))
        moves += judge.game.legal_moves(rival or judge.rules, position, seat)
        moves = rng.sample(list(dict.fromkeys(moves)), min(len(set(moves)), _MOST_CANDIDATES))
        return filter(None, (self._choice(position, move, rival) for move in moves))

    def _choice(self, position: Any, move: Any, rival: RuleSet | None = None) -> Choice | None:
        judge = self._judge
        if not judge.limits.has(move.do) or move in self._tried or self._client.has_given_up(playing(None, move).kind):
            return None
        step = judge.step(position, judge.game.shuffled(judge.rules, position, move, self._rng))
        sort = move.do, step.ruling.code, judge.conformance.source(step)
        is_shunned = self._rng.random() * self._steering.in_vain[sort] ** 2 > _ENOUGH_IN_VAIN**2
        if is_shunned or judge.step_skip_reason(step, is_last=True):
            return None
        features = [(sort, each) for each in self._features(step)]
        if rival:
            theirs = judge.game.judge(rival, position, step.move)
            if theirs.legal != step.ruling.legal or theirs.position != step.ruling.position:
                features.append((move.do, rival))
        return Choice(step, sort, features)

    def _features(self, step: AnyStep) -> Iterator[Hashable]:
        """A refusal that changes nothing has few, as there is little in it to get wrong."""
        seat, ruling = getattr(step.move, "player", None), step.ruling
        yield ruling.steps
        if step.before.over:
            return
        yield from self._live.situations(step)
        if ruling.position == step.before:
            return
        yield from (each for each in trace_step(self._judge, step).premises if each.case not in ("", COULD_BE))
        yield from (("after", self._last.get(seat)), ("depth", self._depth[seat]))
        for name in places_of(self._judge.game).piles if seat is not None else ():
            if (pile := getattr(step.before.players[seat], name, None)) is not None and len(pile) < _SMALL:
                yield name, len(pile)

    def _novelty(self, choice: Choice) -> float:
        """A move that ends the round is held back, so that the others are tried first."""
        covered, step = self._steering.covered, choice.step
        novelty = sum(1 / (1 + covered[each]) ** 2 for each in choice.features)
        return novelty * self._rng.uniform(0, 0.5) if step.ruling.position.over and not step.before.over else novelty

    def _progress(self, position: Any) -> Choice | None:
        """What a model player would do. Each game has its own taste for each sort of move."""
        judge, rng = self._judge, self._rng
        choices = list(filter(None, (self._usual(position, seat) for seat in range(len(position.players)))))
        if not choices or (self._idle and self._idle % _IDLE_BEFORE_PROMPT == 0):
            prompt = self._simulator.prompt(judge.rules, position, rng)
            if choice := prompt and self._choice(position, prompt):
                return choice
            if prompt and self._idle > 6 * _IDLE_BEFORE_PROMPT:
                return None
        return rng.choices(choices, [self._weight(each) for each in choices])[0] if choices else None

    def _usual(self, position: Any, seat: int) -> Choice | None:
        rules, moves = self._judge.rules, list(self._judge.game.legal_moves(self._judge.rules, position, seat))
        while moves and (move := self._simulator.default_choice(rules, position, seat, moves, self._rng)):
            if choice := self._choice(position, move):
                return choice
            moves.remove(move)
        return None

    def _weight(self, choice: Choice) -> float:
        move = choice.step.move
        if move.do in self._judge.conformance.rearranging:
            return 0.1 ** self._depth[move.player]
        return self._tastes.setdefault(choice.sort, self._rng.choice([1, 10, 100]))


def _rivals(judge: Judge) -> Iterator[RuleSet]:
    """The rule sets that differ in one kind or key, and have the same cards. Bugs are often like one of them."""
    rules = judge.rules
    for option in (each for each in options_of(type(rules)) if each.name not in judge.conformance.setup):
        policy = getattr(rules, option.name)
        near = (each for key in keys_of(type(policy)) if not key.is_list for each in rivals.near_values(policy, key))
        yield from rivals.with_each(rules, option.name, [*rivals.other_kinds(option, policy), *near])
