"""Find the bugs in another program."""

import os
from collections.abc import Iterable
from pathlib import Path

from ligretto_spec.conformance.clients.client import Subject
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.protocol import registry
from ligretto_spec.protocol.rule_sets import RulesSource
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet

from .accepted import read_accepted
from .failure import Failure
from .report import Report
from .run import run
from .settings import Settings

__all__ = ["Failure", "Report", "check"]


def check(
    program: Subject,
    rules: RulesSource | RuleSet | None = None,
    *,
    seed: int = 0,
    effort: float = 1,
    accept: str | os.PathLike[str] | None = None,
    timeout: float = TIMEOUT,
    kinds: Iterable[type[Policy]] = (),
    strict: bool = False,
) -> Report:
    """Put the rule book's examples and seeded questions to a program, and report each bug as one small case.

    Args:
        program: A function from request to answer, or a command such as `["node", "adapter.js"]`.
        rules: The rules that it should follow. Without them: those that it claims, else those that its answers show.
        seed: Another seed asks other questions.
        effort: How many times the usual number of questions to ask.
        accept: A file of accepted departures, which then do not count as failures.
        timeout: Seconds to wait for each answer of a command.
        kinds: Classes of your own that the rules may name.
        strict: Whether to allow only the habits that the program's `hello` declares.
    """
    own = tuple(kinds)
    given = None if rules is None else registry.any_rules(rules, own)
    accepted = () if accept is None else read_accepted(Path(accept))
    settings = Settings(
        rules=given, seed=seed, effort=effort, accepted=accepted, timeout=timeout, kinds=own, strict=strict
    )
    return run(program, settings)
