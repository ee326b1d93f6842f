"""Put one request to several rule sets, and find the options that make their answers differ."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data, Json
from ligretto_spec.protocol.oracle import Oracle, essentials, op_of
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.protocol.settings import departures, policy_words
from ligretto_spec.render.terminal import coloured, indented, labelled, paragraph, scene_lines
from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.support.drawing import answer_words, question_words, scenes
from ligretto_spec.support.own_kinds import guarded_answer


@dataclass(frozen=True, kw_only=True)
class AnswerGroup:
    """Rule sets that give the same answer."""

    presets: tuple[str, ...]
    """Their names."""
    answer: Mapping[str, Json]
    """The protocol's answer under each of them."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """What `compare` found. `str` gives the report."""

    groups: tuple[AnswerGroup, ...]
    """One for each different answer, in the order in which the rule sets were asked."""
    deciding: tuple[str, ...]
    """The options that make the answers differ."""
    skipped: tuple[str, ...]
    """The names of the rule sets under which the request is invalid, such as those with another deck."""
    _request: Data = field(repr=False, compare=False)
    _rules: Mapping[str, RuleSet] = field(repr=False, compare=False)
    _errors: Mapping[str, str] = field(repr=False, compare=False)

    def to_json(self) -> dict[str, Json]:
        """The result as `compare --json` writes it."""
        groups: list[Json] = [{"presets": list(each.presets), "answer": dict(each.answer)} for each in self.groups]
        return {"groups": groups, "deciding": list(self.deciding), "skipped": list(self.skipped)}

    def __str__(self) -> str:
        return "\n".join(line.plain for line in comparison_lines(self))


def compare(
    request: Mapping[str, object],
    rules: Iterable[RulesSource | RuleSet] | None = None,
    *,
    kinds: Iterable[type[Policy]] = (),
) -> Comparison:
    """Answer a request of the protocol under every preset of its game, and group the presets that answer alike.

    The request's own `rules` only choose the game. `rules` lists the rule sets to ask in place of the presets, and
    `kinds` are classes of your own that they may name. A request that is valid under none raises `InvalidInput`.

    >>> compare({"op": "winners", "rounds": [[99, 0]]}, ["ligretto", "ligretto-fr"]).deciding
    ('win',)
    """
    if not isinstance(request, Mapping):
        raise InvalidInput(f"a request is a JSON object, not {quoted(request)}.")
    op_of(request)
    named = _by_name(_rule_sets(request, rules, tuple(kinds)))
    # As text, an answer is a key by which to group.
    ask = cache(lambda each: json.dumps(guarded_answer(each, request)))
    alike: dict[str, list[str]] = {}
    errors: dict[str, str] = {}
    for name, each in named.items():
        try:
            alike.setdefault(ask(each), []).append(name)
        except InvalidInput as error:
            if error.code == "bad-rules":
                raise
            errors[name] = str(error)
    if not alike:
        raise InvalidInput(next(iter(errors.values())))
    if "unsupported" in (first := json.loads(next(iter(alike)))):
        raise InvalidInput(f"op: {first['unsupported']}")
    groups = [[named[name] for name in names] for names in alike.values()]
    return Comparison(
        groups=tuple(AnswerGroup(presets=tuple(names), answer=json.loads(text)) for text, names in alike.items()),
        deciding=_deciding(groups, ask),
        skipped=tuple(errors),
        _request=essentials(registry.game_of(groups[0][0]), request),
        _rules=named,
        _errors=errors,
    )


def _rule_sets(
    request: Mapping[str, object], sources: Iterable[RulesSource | RuleSet] | None, kinds: tuple[type[Policy], ...]
) -> list[RuleSet]:
    if sources is None:
        return registry.presets(registry.game_of(Oracle(registry.default_rules(), kinds).rules_of(request)))
    if isinstance(sources, str | Mapping) or not isinstance(sources, Iterable) or not (listed := list(sources)):
        raise InvalidInput(f'rules: expected a list such as ["ligretto", "ligretto-fr"], not {quoted(sources)}.')
    rule_sets: list[RuleSet] = []
    for index, source in enumerate(listed):
        with error_context(f"rules[{index}]"):
            rule_sets.append(registry.any_rules(source, kinds))
            if rule_sets[-1].game != rule_sets[0].game:
                titles = [registry.game_of(each).title for each in (rule_sets[-1], rule_sets[0])]
                raise InvalidInput(
                    f"these are rules of {titles[0]}, not of {titles[1]}. Compare rule sets of one game."
                )
    return rule_sets


def _by_name(rule_sets: Sequence[RuleSet]) -> dict[str, RuleSet]:
    """A rule set with no name of its own is called by its place in the list."""
    named: dict[str, RuleSet] = {}
    for index, rules in enumerate(rule_sets):
        named[rules.name if rules.name and rules.name not in named else f"rules[{index}]"] = rules
    return named


def _deciding(groups: Sequence[Sequence[RuleSet]], ask: Callable[[RuleSet], str]) -> tuple[str, ...]:
    pairs = (pair for ours, theirs in combinations(groups, 2) for pair in product(ours, theirs))
    needed = {option for first, second in pairs for option in _needed(first, second, ask)}
    return tuple(option.name for option in options_of(type(groups[0][0])) if option.name in needed)


def _needed(first: RuleSet, second: RuleSet, ask: Callable[[RuleSet], str]) -> list[str]:
    """Options that the first rule set must take from the second to give its answer. None of them can be left out."""

    def suffice(options: Iterable[str]) -> bool:
        try:
            return ask(first.replace(**{option: getattr(second, option) for option in options})) == ask(second)
        except InvalidInput:
            return False

    options = list(departures(first, second))
    while spare := next((each for each in options if suffice(other for other in options if other != each)), None):
        options.remove(spare)
    return options


def comparison_lines(result: Comparison) -> Iterator[Text]:
    """The question, then each answer with the rule sets that give it."""
    first = result.groups[0]
    rules = result._rules[first.presets[0]]
    if before := scenes(rules, result._request, dict(first.answer))[0]:
        yield from scene_lines(before)
    yield from (labelled(*line) for line in question_words(rules, result._request))
    for group in result.groups:
        yield coloured("")
        yield coloured(", ".join(group.presets), "bold")
        yield from indented(_group_lines(result, group))
    yield coloured("")
    for error in dict.fromkeys(result._errors.values()):
        names = ", ".join(name for name in result.skipped if result._errors[name] == error)
        yield from paragraph(f"{names}: {error}", "skipped", 10)
    if len(result.groups) == 1:
        yield coloured("All give the same answer.", "bold")
    else:
        why = f", decided by {', '.join(result.deciding)}" if result.deciding else ""
        yield coloured(f"{len(result.groups)} different answers{why}.", "bold")


def _group_lines(result: Comparison, group: AnswerGroup) -> Iterator[Text]:
    rule_sets, given = [result._rules[name] for name in group.presets], dict(group.answer)
    for option in (each for each in options_of(type(rule_sets[0])) if each.name in result.deciding):
        values = dict.fromkeys(policy_words(option, getattr(rules, option.name)) for rules in rule_sets)
        yield from (labelled("  or" if index else option.name, words) for index, words in enumerate(values))
    yield labelled("answer", answer_words(rule_sets[0], given))
    if after := scenes(rule_sets[0], result._request, given)[1]:
        yield from scene_lines(after)
