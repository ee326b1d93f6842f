"""The laws that a policy must keep for the theorems to hold. docs/policies.md states them."""

from collections.abc import Callable, Mapping
from typing import TypeVar, cast

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.spec.core.arguments import is_whole
from ligretto_spec.spec.core.cards import Cards, same_cards
from ligretto_spec.spec.core.errors import InvalidInput, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.spec.ligretto.play import playable, present_top
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.scoring import counts
from ligretto_spec.spec.ligretto.stalemate import is_dead, is_stuck
from ligretto_spec.support.ligretto.game import GAME
from ligretto_spec.support.ligretto.properties import PROPERTIES

from ._checks import check_move
from ._choices import Choose
from ._ligretto import race
from ._tables import any_moves, positions

T = TypeVar("T")
_SEEDED = settings(
    derandomize=True, database=None, deadline=None, report_multiple_bugs=False, suppress_health_check=list(HealthCheck)
)
_MOVES_A_POSITION = 3


def check_policy(policy: Policy, rules: RulesSource | RuleSet | None = None) -> None:
    """Raise `AssertionError`, naming the law and a small case, unless a policy keeps the laws of its option.

    The other options are those of `rules`, or else the defaults of the policy's game. The cases are seeded.
    """
    others, option = _rules_around(policy, rules)
    own = others.replace(name="", **{option: policy})
    sizes = registry.game_of(own).seats(own)

    def tables(under: RuleSet) -> st.SearchStrategy[object]:
        # Large tables are slow and seldom show more.
        return st.sampled_from([*sizes[:3], *sizes[:3], sizes[-1]]).flatmap(lambda size: positions(under, players=size))

    # The laws come first, on positions made without the policy: the engine may never return if they are broken.
    if isinstance(own, Rules) and option in _LAWS:

        @settings(_SEEDED, max_examples=150)
        @given(position=tables(others), data=st.data())
        def keeps_its_laws(position: Position, data: st.DataObject) -> None:
            _LAWS[option](own, position, Choose(cast(st.DrawFn, data.draw)))

        keeps_its_laws()

    @settings(_SEEDED, max_examples=25)
    @given(position=tables(own), data=st.data())
    def keeps_the_invariants(position: object, data: st.DataObject) -> None:
        for _ in range(_MOVES_A_POSITION):
            check_move(own, position, data.draw(any_moves(own, position)))

    keeps_the_invariants()


def _rules_around(policy: Policy, rules: RulesSource | RuleSet | None) -> tuple[RuleSet, str]:
    """The rules into which a policy goes, and its option."""
    for each in map(registry.default_rules, registry.GAMES) if rules is None else [registry.any_rules(rules)]:
        for option in options_of(type(each)):
            if isinstance(policy, option.base):
                return each, option.name
    if isinstance(policy, type):
        raise InvalidInput(f"policy: expected an object, not the class itself. Write {policy.__name__}().")
    raise InvalidInput(f"policy: expected an object of one of the game's options, such as Win, not {quoted(policy)}.")


def _require(holds: bool, law: str, detail: str) -> None:
    if not holds:
        raise AssertionError(f"{law}: {detail}")


def _pure(method: Callable[..., T], *arguments: object) -> T:
    before, result = repr(arguments), method(*arguments)
    is_pure = repr(arguments) == before and method(*arguments) == result
    _require(is_pure, "pure", f"{method.__name__} changed its arguments, or gave another result the second time")
    return result


def _keeps_the_table(rules: Rules, before: Position, after: Position) -> None:
    _require(isinstance(after, Position), "keeps-valid", f"the result is {quoted(after)}, not a Position")
    seats = len(after.players)
    _require(seats == len(before.players), "keeps-valid", f"a table of {len(before.players)} became one of {seats}")
    for violation in PROPERTIES(GAME, rules).invalidity(after):
        raise AssertionError(f"keeps-valid: the result breaks {violation.name}: {violation.detail}")
    _require(after.centre == before.centre, "keeps-centre", "the centre changed")


def _keeps_the_cards(before: Cards, after: Cards) -> None:
    _require(same_cards(before, after), "keeps-cards", f"[{' '.join(before)}] became [{' '.join(after)}]")


def _score_sheet(choose: Choose, players: int, least: int) -> list[list[int]]:
    scores = st.lists(st.sampled_from([0, 0, 33]) | st.integers(-26, 52), min_size=players, max_size=players)
    return choose.draw(st.lists(scores, min_size=least, max_size=12))


def _misplay(rules: Rules, position: Position, choose: Choose) -> None:
    for seat, player in enumerate(() if position.over else position.players):
        for card in playable(rules, player):
            _keeps_the_table(rules, position, _pure(rules.misplay.penalise, position, seat, card))


def _stalemate(rules: Rules, position: Position, choose: Choose) -> None:
    is_allowed = not position.over and (rules.stalemate.is_allowed_any_time() or is_stuck(rules, position))
    if is_allowed and not is_dead(rules, position):
        shuffled = position.players if rules.stalemate.shuffles else ()
        hands = tuple(tuple(choose.order(player.hand + player.discard)) for player in shuffled)
        _keeps_the_table(rules, position, _pure(rules.stalemate.remedy, position, hands))


def _refill(rules: Rules, position: Position, choose: Choose) -> None:
    for seat, player in enumerate(position.players):
        _keeps_the_table(rules, position, position.with_player(seat, _pure(rules.refill.after_move, player)))


def _recycle(rules: Rules, position: Position, choose: Choose) -> None:
    for discard in filter(None, (player.discard for player in position.players)):
        _keeps_the_cards(discard, _pure(rules.recycle.new_hand, discard))


def _flip(rules: Rules, position: Position, choose: Choose) -> None:
    for player in position.players:
        if player.hand:
            hand, discard = _pure(rules.flip.turn, player.hand, player.discard, position.singles)
            _keeps_the_cards(player.hand + player.discard, (*hand, *discard))


def _collision(rules: Rules, position: Position, choose: Choose) -> None:
    plays = tuple({play.player: play for play in race(choose, rules, position).plays}.values())
    indexes, order = list(range(len(plays))), list(rules.collision.order(plays))
    _require(sorted(order) == indexes, "orders-every-play", f"the order of {len(plays)} plays is {order}")
    back = rules.collision.sent_back([play.onto and present_top(position, play.onto) for play in plays])
    _require(set(back) <= set(indexes), "orders-every-play", f"of {len(plays)} plays, {sorted(back)} go back")


def _scoring(rules: Rules, position: Position, choose: Choose) -> None:
    for count in counts(rules, position):
        score = _pure(rules.scoring.score, count)
        _require(is_whole(score), "whole-numbers", f"{count} scores {score!r}")


def _handicap(rules: Rules, position: Position, choose: Choose) -> None:
    rounds = _score_sheet(choose, len(position.players), 0)
    for seat in range(len(position.players)):
        extra = _pure(rules.handicap.extra_cards, seat, rounds)
        _require(is_whole(extra), "whole-numbers", f"after {rounds}, seat {seat} gets {extra!r} extra cards")


def _win(rules: Rules, position: Position, choose: Choose) -> None:
    rounds = _score_sheet(choose, len(position.players), 1)
    won = list(_pure(rules.win.winners, rounds))
    seats = [seat for seat in range(len(position.players)) if seat in won]
    _require(won == seats, "winners-are-seats", f"the winners of {rounds} are {won}")


_LAWS: Mapping[str, Callable[[Rules, Position, Choose], None]] = {
    "misplay": _misplay,
    "stalemate": _stalemate,
    "refill": _refill,
    "recycle": _recycle,
    "flip": _flip,
    "collision": _collision,
    "scoring": _scoring,
    "handicap": _handicap,
    "win": _win,
}
