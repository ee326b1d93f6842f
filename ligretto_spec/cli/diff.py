"""`ligretto-spec diff`."""

from ligretto_spec.conformance import diff as tool
from ligretto_spec.conformance.diff.result import diff_lines
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines


def diff(
    a: str | None = None, b: str | None = None, /, *, flags: RuleFlags = NO_FLAGS, as_json: JsonFlag = False
) -> int:
    """Show how two rule sets differ, option by option. The exit status is 1 if they do.

    `--set` changes B, which is A when it is left out. `--rules` is another way to give A.

    ```
    ligretto-spec diff ligretto ligretto-fr
    ligretto-spec diff kitchen.toml --set win.points=137
    ```

    Args:
        a: A preset's name, or a TOML or JSON file.
        b: Another.
    """
    sources = [source for source in (flags.rules, a, b) if source is not None]
    if len(sources) > 2 or (len(sources) < 2 and not flags.set):
        raise InvalidInput("name two rule sets, or one and a --set: ligretto-spec diff ligretto ligretto-fr")
    rule_sets = [registry.any_rules(source, flags.kinds) for source in sources] or [registry.default_rules()]
    result = tool.diff(rule_sets[0], flags.changed(rule_sets[-1]))
    if as_json:
        print_json(result.to_json())
    else:
        print_lines(diff_lines(result))
    return int(bool(result.differences))
