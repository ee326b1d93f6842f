"""The table of commands. Each is the function of its name in the module of its name, imported when it is run."""

from collections.abc import Sequence
from decimal import Decimal

from cyclopts import (
    App,
    ArgumentCollection,
    CycloptsError,
    Group,
    UnknownOptionError,
    UnusedCliTokensError,
    ValidationError,
)

from ligretto_spec.protocol.inputs import tracking_inputs
from ligretto_spec.spec.core.errors import InvalidInput, quoted

COMMANDS: dict[str, str] = {
    "check": "Find the bugs in another program.",
    "identify": "Work out which rules another program follows.",
    "diff": "Show how two rule sets differ.",
    "adapter": "Print a template that connects your engine to `check`.",
    "vectors": "Export questions with their answers, for your own tests.",
    "ask": "Answer one request, and draw the table.",
    "compare": "Answer one request under every preset, and group the answers.",
    "serve": "Answer requests, one JSON object a line.",
    "replay": "Referee a recorded match.",
    "explain": "Look up a rule, a refusal code or an option.",
    "rules": "List the presets, or show one rule set in full.",
    "simulate": "Play many rounds with bots, to measure how much a rule matters.",
    "explore": "Check the invariants at every position that can be reached.",
    "schema": "Print the JSON Schema of rule sets, records, requests or answers.",
}


def run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit status."""
    app = App(
        name="ligretto-spec",
        help="The rules of Ligretto as a specification that runs.",
        help_format="markdown",
        group_parameters=Group("Parameters", validator=_refuse_fractions),
        result_action="return_value",
        suppress_keyboard_interrupt=False,
    )
    for name, summary in COMMANDS.items():
        # A command's own help is its docstring. The summary saves importing them all to list them.
        app.command(f"{__package__}.{name}:{name}", name=name, help=None if name in arguments else summary)
    try:
        with tracking_inputs():
            status = app(arguments, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        command = f" {arguments[0]}" if arguments[0] in COMMANDS else ""
        raise InvalidInput(f"{_explained(error, arguments[0])}\n  See: ligretto-spec{command} --help") from None
    return status if isinstance(status, int) else 0


def _explained(error: CycloptsError, command: str) -> str:
    """What is wrong with the arguments, with the likely fix where Cyclopts cannot know it."""
    if isinstance(error, UnusedCliTokensError):
        return f"{quoted(' '.join(error.unused_tokens or ()))} is not expected here. A rule set is named with --rules."
    if isinstance(error, UnknownOptionError) and command in ("check", "identify"):
        return f"{error} If it is meant for your program, put -- before the program."
    if isinstance(error, ValidationError):
        return error.exception_message
    return str(error)


def _refuse_fractions(arguments: ArgumentCollection) -> None:
    """Cyclopts rounds a fraction where a whole number is wanted."""
    for argument in arguments:
        if type(argument.value) is int and argument.tokens:
            word = argument.tokens[0].value
            if "x" not in word.lower() and set(word) & set(".eE") and Decimal(word) != argument.value:
                raise ValueError(f"{argument.name}: expected a whole number, not {quoted(word)}.")
