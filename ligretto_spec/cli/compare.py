"""`ligretto-spec compare`."""

from collections.abc import Mapping

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.oracle import Oracle
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.spec.core.errors import InvalidInput, error_context, printable, quoted
from ligretto_spec.tools import compare as tool

from .options import NO_FLAGS, Input, JsonFlag, RuleFlags
from .output import print_json, print_lines
from .request import is_file, note_ignored_keys, read_request


def compare(request: Input, /, *, flags: RuleFlags = NO_FLAGS, as_json: JsonFlag = False) -> int:
    """Answer one request under every preset of its game, and show which options make the answers differ.

    `--rules` chooses the game. If it and `--set` give rules that no preset has, those are asked too.

    ```
    ligretto-spec compare '{"op":"winners","rounds":[[99,0]]}'
    ligretto-spec compare examples/misplay.toml --rules examples/kitchen.toml
    ```

    Args:
        request: JSON or TOML: the request itself, a file, or `-` for standard input.
    """
    own, (asked, is_toml) = flags.load(), read_request(request)
    with error_context(printable(request) if is_file(request) else ""):
        if not isinstance(asked, Mapping):
            raise InvalidInput(f"a request is a JSON object, not {quoted(asked)}.")
        game = registry.game_of(own if flags.rules or flags.set else Oracle(own, flags.kinds).rules_of(asked))
        note_ignored_keys(game, asked)
        rules = registry.presets(game)
        if own.game == game.name and own not in rules:
            rules.append(own if own.name else own.replace(name="your rules"))
        result = tool.compare(with_nulls(game, dict(asked)) if is_toml else asked, rules)
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(tool.comparison_lines(result))
    return 0
