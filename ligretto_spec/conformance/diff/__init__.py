"""Show how two rule sets differ, with the smallest question that tells them apart."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from ligretto_spec.conformance.own_kinds import check_own_kinds
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.settings import departures
from ligretto_spec.protocol.writing import write_policy
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.conformance import conformance_of
from ligretto_spec.support.questions import write_request

from .result import Diff, Disagreement
from .search import Contest, answer_or_error, is_valid

__all__ = ["Diff", "Disagreement", "diff"]


def diff(a: RulesSource | RuleSet, b: RulesSource | RuleSet, *, kinds: Iterable[type[Policy]] = ()) -> Diff:
    """For each option in which two rule sets of one game differ, search for the smallest question that shows it."""
    own = tuple(kinds)
    first, second = registry.any_rules(a, own), registry.any_rules(b, own)
    if first.game != second.game:
        titles = f"{registry.game_of(first).title} and {registry.game_of(second).title}"
        raise InvalidInput(f"{titles} are different games, with no question in common. Compare rule sets of one game.")
    check_own_kinds(first)
    check_own_kinds(second)
    setup = conformance_of(registry.game_of(first)).setup
    isolated = bool(setup) and not _share_a_position(first, second)
    differences, masked = [], []
    for option in departures(first, second):
        whole = Contest(option=option, a=first, b=second)
        contests = [whole] if option in setup else [_on_one_table(whole)] if isolated else [whole, _on_one_table(whole)]
        if contests[0].is_masked():
            masked.append(option)
        else:
            differences.append(_disagreement(list(dict.fromkeys(contests))))
    return Diff(a=first, b=second, differences=tuple(differences), masked=tuple(masked), isolated=isolated)


def _share_a_position(a: RuleSet, b: RuleSet) -> bool:
    game = registry.game_of(a)
    return any(is_valid(b, game.deal(a, players, 0)) for players in game.seats(a))


def _on_one_table(contest: Contest) -> Contest:
    """The same contest on the first rule set's deck and layout, or failing that on the second's."""
    setup = conformance_of(registry.game_of(contest.a)).setup

    def moved(rules: RuleSet, table: RuleSet) -> RuleSet:
        return rules.replace(name=rules.name, **{option: getattr(table, option) for option in setup})

    with suppress(InvalidInput):
        return replace(contest, b=moved(contest.b, contest.a))
    with suppress(InvalidInput):
        return replace(contest, a=moved(contest.a, contest.b))
    return contest


def _disagreement(contests: list[Contest]) -> Disagreement:
    found = ((contest, each) for contest in contests if (each := contest.witness()))
    contest, question = next(found, (contests[0], None))
    contest = contest.showing(question) if question else contest
    witness = write_request(registry.game_of(contest.a), contest.a, question) if question else None
    return Disagreement(
        option=contest.option,
        text=_sentence(contest),
        also=tuple(contest.other_options(question)) if question else (),
        witness=witness,
        a=witness and answer_or_error(contest.a, witness),
        b=witness and answer_or_error(contest.b, witness),
        rules_a=contest.a,
        rules_b=contest.b,
    )


def _sentence(contest: Contest) -> str:
    book, policies = (
        registry.game_of(contest.a).book,
        [getattr(each, contest.option) for each in (contest.a, contest.b)],
    )
    ours, theirs = map(write_policy, policies)
    keys = [key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)]
    keys = ["kind"] if "kind" in keys else keys
    first, second = (book.words(contest.option, policy, keys) for policy in policies)
    return f"Under A: {first} Under B: {second}"
