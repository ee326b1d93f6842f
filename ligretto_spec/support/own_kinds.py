"""Catch a user's kind as it breaks an invariant. Later, the damage would look like bad input or another's bug."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, Generic, cast

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.protocol.oracle import Oracle, answer, op_of
from ligretto_spec.protocol.writing import written_kind
from ligretto_spec.spec.core.arguments import is_whole
from ligretto_spec.spec.core.errors import InvalidInput, printable, quoted
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.spec.core.rulings import Ruling

from .properties import Violation, own_kinds, properties_of
from .view import view_of

_TRIAL_MOVES = 200
"""Enough for a seat to go through its hand and start again."""


class Guard(Generic[R, P, M]):
    """The engine under one rule set. Where that has kinds of a user's own, what they return is checked."""

    def __init__(self, game: Game[R, P, M], rules: R) -> None:
        self.game, self.rules = game, rules
        own = own_kinds(rules)
        self.own = [option for option in options_of(type(rules)) if option.name in own]
        self._properties = properties_of(game)(game, rules) if own else None

    def judge(self, position: P, move: M) -> Ruling[P]:
        """The ruling on a move in a valid position, or `InvalidInput` that names the kind which spoils it."""
        ruling = self.game.judge(self.rules, position, move)
        if self.own and (violation := self._violation(position, move, ruling)):
            after = view_of(self.game).describe(move)
            detail = f"{violation.detail.removesuffix('.')}, after: {after}"
            raise self._blame(list(self._causes(position, move)), violation.name, detail)
        return ruling

    def deal(self, players: int, seed: int, rounds: Sequence[Sequence[int]]) -> P:
        """The deal that follows rounds with these scores."""
        if any(option.name == "handicap" for option in self.own):
            extra = [cast(Any, self.rules).handicap.extra_cards(seat, rounds) for seat in range(players)]
            if not all(map(is_whole, extra)):
                raise self._blame(["handicap"], "whole-numbers", f"it gave the extra cards {quoted(extra)}")
        return self.game.deal_after(self.rules, players, seed, rounds)

    def check_scores(self, scores: Sequence[int]) -> None:
        """Refuse a round's scores unless they are whole numbers."""
        if self.own and not all(map(is_whole, scores)):
            raise self._blame(["scoring"], "whole-numbers", f"it gave the scores {quoted(scores)}")

    def check_winners(self, winners: Sequence[int], players: int) -> None:
        """Refuse winners unless they are seats of the table, in order."""
        if self.own and list(winners) != [seat for seat in range(players) if seat in winners]:
            detail = f"it named the winners {quoted(winners)} at a table of {players}"
            raise self._blame(["win"], "winners-are-seats", detail)

    def try_out(self) -> None:
        """Make some random moves from a deal. A flip that doubles cards would make the test for a stalemate endless."""
        if not self.own:
            return
        game, rules, rng = self.game, self.rules, Random(0)
        position = self.deal(game.seats(rules)[0], 0, ())
        for _ in range(_TRIAL_MOVES):
            listed = (game.legal_moves(rules, position, seat) for seat in range(len(position.players)))
            if moves := next(filter(None, listed), ()):
                position = self.judge(position, game.shuffled(rules, position, rng.choice(moves), rng)).position

    def _violation(self, before: P, move: M, ruling: Ruling[P]) -> Violation | None:
        if (checks := self._properties) is None:
            return None
        found = checks.invalidity(ruling.position) or checks.broken(checks.move_invariants, before, move, ruling)
        return found[0] if found else None

    def _causes(self, position: P, move: M) -> Iterator[str]:
        """The options whose default would do better than the user's kind."""
        for option in self.own:
            with suppress(InvalidInput):
                rules = self.rules.replace(name="", **{option.name: option.kinds[0]()})
                if not Guard(self.game, rules)._violation(position, move, self.game.judge(rules, position, move)):
                    yield option.name

    def _blame(self, options: Sequence[str], invariant: str, detail: str) -> InvalidInput:
        causes = [option for option in self.own if option.name in options] or self.own
        kinds = (f"{quoted(written_kind(each, getattr(self.rules, each.name)), 200)} of {each.name}" for each in causes)
        return InvalidInput(
            f"your kind {' or '.join(kinds)} breaks the invariant {invariant}: {printable(detail)}.\n"
            "  Fix the kind. ligretto_spec.testing.check_policy finds a small case.",
            "bad-rules",
        )


def guarded_answer(rules: RuleSet, request: Mapping[str, object]) -> Data:
    """The oracle's answer, or `InvalidInput` that names the kind which spoils it."""
    guard = Guard(game := registry.game_of(rules), rules)
    if not guard.own:
        return answer(rules, request)
    if op_of(request) == "stuck":
        guard.try_out()
    given = answer(rules, request, replace(game, judge=lambda _, position, move: guard.judge(position, move)))
    guard.check_scores(given.get("scores", ()))
    if game.winners and given.get("winners"):
        rounds = cast(Sequence[Sequence[int]], request["rounds"])
        guard.check_winners(given["winners"], max(map(len, rounds), default=0))
    return given


class GuardedOracle(Oracle):
    """An oracle that answers with an error where a user's kind breaks an invariant."""

    def _answer(self, request: Mapping[str, object]) -> Data:
        return guarded_answer(self.rules_of(request), request)
