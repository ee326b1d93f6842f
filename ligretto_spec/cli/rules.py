"""`ligretto-spec rules`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.settings import policy_words
from ligretto_spec.protocol.text import parse_toml, read_text
from ligretto_spec.protocol.writing import write_rules
from ligretto_spec.render.terminal import coloured, paragraph
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet, options_of

from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines


def rules(name: str | None = None, /, *, flags: RuleFlags = NO_FLAGS, as_json: JsonFlag = False) -> int:
    """List the presets, or show one rule set in full. Its `--json` reads back as a rule set.

    ```
    ligretto-spec rules
    ligretto-spec rules ligretto-fr --set misplay=fine
    ligretto-spec rules examples/kitchen.toml --json
    ```

    Args:
        name: A preset's name, or a TOML or JSON file.
    """
    if name is not None and flags.rules is not None:
        raise InvalidInput("the rule set is named twice. Leave out --rules.")
    if name is None and flags.rules is None and not flags.set:
        flags.load()  # a plugin that cannot be read is an error here too
        presets = _presets()
        data, lines = {"presets": [each._asdict() for each in presets]}, _preset_lines(presets)
    else:
        chosen = (flags if name is None else replace(flags, rules=name)).load()
        data, lines = write_rules(chosen), _rule_set_lines(chosen)
    if as_json:
        print_json(data)
    else:
        print_lines(lines)
    return 0


class _Preset(NamedTuple):
    name: str
    game: str
    description: str


def _presets() -> list[_Preset]:
    files = registry.preset_files()
    return [
        _Preset(each.name, game, parse_toml(read_text(files[each.name])).get("description", ""))
        for game in registry.GAMES
        for each in registry.presets(registry.game_named(game))
    ]


def _preset_lines(presets: list[_Preset]) -> Iterator[Text]:
    width = max(len(each.name) for each in presets) + 2
    for game in registry.GAMES:
        yield coloured(registry.game_named(game).title, "bold")
        for each in (each for each in presets if each.game == game):
            yield from paragraph(each.description, f"  {each.name:{width}}")


def _rule_set_lines(chosen: RuleSet) -> Iterator[Text]:
    game, defaults = registry.game_of(chosen), registry.default_rules(chosen.game)
    yield coloured(f"{chosen.name or 'Unnamed rules'} ({game.title}; * marks a change from {game.preset})", "bold")
    for option in options_of(type(chosen)):
        policy = getattr(chosen, option.name)
        mark = " " if policy == getattr(defaults, option.name) else "*"
        yield Text.assemble((f"{mark} {option.name}: ", "bold"), coloured(policy_words(option, policy)))
        yield from paragraph(game.book.words(option.name, policy), " " * 6)
