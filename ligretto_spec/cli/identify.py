"""`ligretto-spec identify`."""

from pathlib import Path

from rich.text import Text

from ligretto_spec.conformance.check.run import run
from ligretto_spec.conformance.check.settings import Settings
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.conformance.identify import Identity, identity_lines, identity_of
from ligretto_spec.conformance.logs.run import identify_opened
from ligretto_spec.protocol.inputs import check_outputs
from ligretto_spec.protocol.saving import saving
from ligretto_spec.render.terminal import coloured, indented
from ligretto_spec.spec.core.errors import InvalidInput

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines, progress
from .program import Command, LogFlag, open_log, required


def identify(
    *command: Command,
    flags: RuleFlags = NO_FLAGS,
    log: LogFlag = None,
    out: Path | None = None,
    seed: int = 0,
    timeout: float = TIMEOUT,
    as_json: JsonFlag = False,
) -> int:
    """Work out which rules another program follows. The exit status is 1 if no rule set explains all its answers.

    `--rules` and `--set` only say what to assume for options that its answers do not determine.

    ```
    ligretto-spec identify -- node adapter.js
    ligretto-spec identify --out house.toml -- ./adapter
    ligretto-spec identify --log match.jsonl
    ```

    Args:
        command: The program and its arguments, after `--`.
        log: Read this log or record instead of a program. `-` is standard input.
        out: Write the rule set to this TOML file, which `--rules` reads.
        seed: The seed of the generated questions.
        timeout: Seconds to wait for each answer.
    """
    required(command, "identify", log)
    start = flags.load() if flags.rules is not None or flags.set else None
    check_outputs({"--out": out})
    if out and out.suffix.lower() == ".json":
        raise InvalidInput("--out writes TOML. Name a .toml file, or use --json.")
    with progress("asking") as advance:
        settings = Settings(
            rules=start, identifying=True, seed=seed, timeout=timeout, kinds=flags.kinds, progress=advance
        )
        try:
            if log is None:
                identity = identity_of(run(command, settings))
            else:
                with open_log(log) as lines:
                    identity = identify_opened(lines, settings)
        except InvalidInput as error:
            if as_json:
                print_json({"error": {"code": "could-not-run", "message": str(error)}})
            raise
    try:
        if out:
            with saving(out) as file:
                file.write(identity.to_toml())
    except InvalidInput:
        _print(identity, None, as_json)
        raise
    _print(identity, out, as_json)
    return int(bool(identity.unexplained))


def _print(identity: Identity, saved: Path | None, as_json: bool) -> None:
    if as_json:
        print_json(identity.to_json())
    elif saved:
        print_lines([*identity_lines(identity), Text(), coloured(f"The rule set is in {saved}.")])
    else:
        as_file = indented(map(coloured, identity.to_toml().splitlines()))
        print_lines(
            [*identity_lines(identity), Text(), coloured("As a file for --rules, which --out writes:"), *as_file]
        )
