"""`ligretto-spec check`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from ligretto_spec.conformance.check import Report
from ligretto_spec.conformance.check.accepted import Entry, read_accepted, write_accepted
from ligretto_spec.conformance.check.cases import (
    checked_cases,
    habits_in,
    read_cases,
    save_case,
    saved_game,
    write_case,
)
from ligretto_spec.conformance.check.junit import junit_xml
from ligretto_spec.conformance.check.report import report_lines
from ligretto_spec.conformance.check.run import run
from ligretto_spec.conformance.check.settings import Settings
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.conformance.logs.run import check_opened
from ligretto_spec.protocol.inputs import check_outputs
from ligretto_spec.protocol.saving import saving
from ligretto_spec.render.shell import command_line
from ligretto_spec.spec.core.errors import InvalidInput

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines, progress
from .program import Command, LogFlag, open_log, required


def check(
    *command: Command,
    flags: RuleFlags = NO_FLAGS,
    log: LogFlag = None,
    seed: int = 0,
    effort: float = 1,
    case: Path | None = None,
    failures: Path = Path("failures"),
    accept: Path | None = None,
    accept_all: Annotated[bool, Parameter(negative="")] = False,
    strict: Annotated[bool, Parameter(negative="")] = False,
    verbose: Annotated[bool, Parameter(negative="")] = False,
    junit: Path | None = None,
    timeout: float = TIMEOUT,
    as_json: JsonFlag = False,
) -> int:
    """Find the bugs in another program. The exit status is 0 if it conforms, 1 if it fails, 2 if it could not run.

    Without `--rules`, it is checked against the rules that it claims, or else those that its answers show.

    ```
    ligretto-spec check -- node adapter.js
    ligretto-spec check --rules ligretto-online --accept accepted.toml --junit report.xml -- ./adapter
    ligretto-spec check --case failures/match.win.jsonl -- node adapter.js
    ligretto-spec check --log match.jsonl
    ```

    Args:
        command: The program and its arguments, after `--`.
        log: Check this log or record instead of a program. `-` is standard input.
        seed: The seed of the generated questions.
        effort: How many times the usual number of questions to ask.
        case: Ask only the questions in this file: a saved failure, or vectors.
        failures: The folder in which each failure is saved.
        accept: A file of accepted findings, which then do not count as failures.
        accept_all: Rewrite the file that `--accept` names, so that it lists what fails now.
        strict: Allow only the habits that the program's `hello` declares.
        verbose: Also list the rules that passed and those that were not checked.
        junit: Write JUnit XML to this file.
        timeout: Seconds to wait for each answer.
    """
    required(command, "check", log)
    if case and log is not None:
        raise InvalidInput("--case puts questions to a program, so it cannot go with --log.")
    if accept_all and accept is None:
        raise InvalidInput("--accept-all needs a file to write. Add --accept accepted.toml.")
    settings = replace(_settings(flags, case), seed=seed, effort=effort, timeout=timeout, strict=strict)
    settings = replace(settings, kinds=flags.kinds)
    check_outputs({"--junit": junit, "--accept": accept if accept_all else None})
    if accept and (os.path.exists(accept) or not accept_all):
        settings = replace(settings, accepted=read_accepted(accept))
        check_outputs({"--junit": junit})
    if log is None:
        with progress("asking") as advance:
            report = run(command, replace(settings, progress=advance))
    else:
        with open_log(log) as lines:
            report = check_opened(lines, settings)
    if accept and accept_all and report.verdict != "could-not-run":
        report = _accept_all(report, accept, settings.accepted)
    saved = {each.cause: case for each in report.failures} if case else _save(report, failures)
    try:
        if junit:
            with saving(junit) as file:
                file.write(junit_xml(report))
    finally:
        if as_json:
            print_json(report.to_json())
        elif report.verdict != "could-not-run":
            print_lines(
                report_lines(
                    report,
                    lambda each: _commands(command if each.replays else (), flags, saved.get(each.cause)),
                    verbose=verbose,
                )
            )
    if report.verdict == "could-not-run":
        raise InvalidInput("\n  ".join(report.notes))
    return int(report.verdict == "fails")


def _settings(flags: RuleFlags, case: Path | None) -> Settings:
    if case:
        named, requests = read_cases(case, flags.kinds)
        rules = flags.load(named)
        if game := saved_game(case, rules, requests):
            return Settings(rules=rules, cases=[game.question], game=game, habits=habits_in(requests[-1:]))
        return Settings(rules=rules, cases=checked_cases(case, rules, requests), habits=habits_in(requests))
    if flags.rules is not None:
        return Settings(rules=flags.load())
    return Settings(change=flags.changed if flags.set else None)


def _save(report: Report, folder: Path) -> dict[str, Path]:
    """The file of each cause. A folder that cannot be written does not change the verdict."""
    saved = {}
    try:
        for each in report.failures:
            saved[each.cause] = save_case(folder, each.rule, write_case(report.rules, report.habits, each))
    except InvalidInput as error:
        print(f"note: the failures are not saved. {error} --failures names another folder.", file=sys.stderr)
    return saved


def _accept_all(report: Report, path: Path, entries: Sequence[Entry]) -> Report:
    kept = [each for each in entries if each.rule not in report.mended]
    with saving(path, may_be_input=True) as file:
        file.write(write_accepted([*kept, *(Entry(each.rule, each.cause) for each in report.failures)], path.suffix))
    return replace(report, verdict="conforms", failures=(), accepted=report.accepted + report.failures, mended=())


def _commands(command: Sequence[str], flags: RuleFlags, case: Path | None) -> list[tuple[str, str]]:
    if case is None:
        return []
    if not command:
        return [("saved", str(case))]
    plugins = [word for plugin in flags.plugin for word in ("--plugin", plugin)]
    again = command_line("ligretto-spec", "check", *plugins, "--case", str(case), "--", *command)
    return [("rerun", again), ("debug", f"{command_line(*command)} < {command_line(str(case))}")]
