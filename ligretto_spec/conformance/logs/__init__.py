"""Check an app from the log that it writes, or name its rules. No adapter is needed."""

import os
from collections.abc import Iterable
from pathlib import Path

from ligretto_spec.conformance.check.accepted import read_accepted
from ligretto_spec.conformance.check.report import Report
from ligretto_spec.conformance.check.settings import Settings
from ligretto_spec.conformance.identify import Identity
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet

from .run import check_opened, identify_opened
from .source import LogSource, opened

__all__ = ["check_log", "identify_log"]


def check_log(
    source: LogSource,
    rules: RulesSource | RuleSet | None = None,
    *,
    accept: str | os.PathLike[str] | None = None,
    kinds: Iterable[type[Policy]] = (),
    strict: bool = False,
) -> Report:
    """Judge every line of a log, and report each bug at its first line. A malformed line raises `InvalidInput`.

    Args:
        source: The path of a log or a record, or a log's lines as dicts.
        rules: The rules that it should follow. Without them: those that it names, else those that its lines show.
        accept: A file of accepted departures, which then do not count as failures.
        kinds: Classes of your own that the rules may name.
        strict: Whether to allow only the habits that the log's first line declares.
    """
    own = tuple(kinds)
    given = None if rules is None else registry.any_rules(rules, own)
    accepted = () if accept is None else read_accepted(Path(accept))
    with opened(source) as log:
        return check_opened(log, Settings(rules=given, accepted=accepted, kinds=own, strict=strict))


def identify_log(source: LogSource, *, kinds: Iterable[type[Policy]] = ()) -> Identity:
    """Work out the rules of a log or a record from its lines alone. An empty or malformed one raises `InvalidInput`.

    `presets` in the result has every preset that explains all of it.
    """
    with opened(source) as log:
        return identify_opened(log, Settings(kinds=tuple(kinds)))
