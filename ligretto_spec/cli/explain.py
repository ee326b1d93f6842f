"""`ligretto-spec explain`."""

from collections.abc import Iterator
from typing import Annotated

from cyclopts import Parameter
from rich.text import Text

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.oracle import answer
from ligretto_spec.protocol.settings import write_settings
from ligretto_spec.protocol.values import with_nulls
from ligretto_spec.render.terminal import LABEL_WIDTH, coloured, indented, labelled, paragraph
from ligretto_spec.spec.core.book import Book, Example
from ligretto_spec.spec.core.errors import InvalidInput, counted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.tools.explain import look_up

from .exchange import exchange_lines
from .options import NO_FLAGS, JsonFlag, RuleFlags
from .output import print_json, print_lines

_EXAMPLES_SHOWN = 2


def explain(
    name: str | None = None,
    /,
    *,
    every_example: Annotated[bool, Parameter(name="--all", negative="")] = False,
    flags: RuleFlags = NO_FLAGS,
    as_json: JsonFlag = False,
) -> int:
    """Look up a rule, a refusal code or an option in the rule book. With no name, list the rules.

    ```
    ligretto-spec explain misplay.penalty
    ligretto-spec explain too-late --all
    ligretto-spec explain stalemate --rules dutch-blitz
    ```

    Args:
        name: A rule's ID, a refusal code, an option, one of its kinds, or an error code of the protocol.
        every_example: Draw every example, not only the first two.
    """
    if name is None:
        book = registry.game_of(flags.load()).book
        data: Data = {"rules": [{"id": rule.id, "title": rule.title} for rule in book.rules.values()]}
        width = max(map(len, book.rules))
        lines: Iterator[Text] = (coloured(f"{rule.id:{width}}  {rule.title}") for rule in book.rules.values())
    else:
        only = None if flags.rules is None else registry.game_of(flags.load())
        game, data, examples = look_up(name, only, flags.kinds)
        rules = flags.load(registry.default_rules(game.name))
        data["in_force"] = {option: game.book.words(option, getattr(rules, option)) for option in data["options"]}
        lines = _lines(game, rules, data, examples, len(examples) if every_example else _EXAMPLES_SHOWN)
    if as_json:
        print_json(data)
    else:
        print_lines(lines)
    return 0


def _lines(game: AnyGame, rules: RuleSet, entry: Data, examples: list[Example], shown: int) -> Iterator[Text]:
    is_error = entry["type"] == "error"
    yield coloured(f"{entry['id']}: {entry['title']}" + ("" if is_error else f" ({game.title})"), "bold")
    yield from paragraph(entry["text"])
    if is_error:
        return
    yield coloured("")
    for label, words in _details(game.book, rules, entry):
        yield from paragraph(words, f"{label:{LABEL_WIDTH - 1}} ")
    for example in examples[:shown]:
        yield from _example_lines(game, example)
    if len(examples) > shown:
        yield from (coloured(""), coloured(f"--all draws {counted(len(examples) - shown, 'more example')}.", "dim"))


def _details(book: Book, rules: RuleSet, entry: Data) -> Iterator[tuple[str, str]]:
    yield from ((key, line) for key in ("ruling", "note") for line in entry.get(key, "").splitlines())
    yield from (("rule", f"{rule}: {book.rules[rule].text}") for rule in entry.get("rules", ()))
    yield from (("refusal", f"{code}: {message}") for code, message in entry.get("refusals", {}).items())
    yield from (("kind", f"{kind}: {words}") for kind, words in entry.get("kinds", {}).items())
    yield from (("key", f"{key}: {words}") for key, words in entry.get("keys", {}).items())
    for option, words in entry["in_force"].items():
        yield "option", f"{option}, in {rules.name or 'these rules'}: {words}"
    yield "sources", ", ".join(source["label"] for source in entry["sources"])


def _example_lines(game: AnyGame, example: Example) -> Iterator[Text]:
    yield from (coloured(""), coloured(f"Example {example.name}", "bold"))
    yield from paragraph(example.why, "  ")
    request, defaults = with_nulls(game, example.request), registry.default_rules(game.name)
    try:
        rules = registry.rules_for(game, request.get("rules", {}))
        if rules != defaults:
            yield from indented([labelled("rules", rules.name or " ".join(write_settings(defaults, rules)))])
        yield from indented(exchange_lines(rules, request, answer(rules, request)))
    except InvalidInput as error:  # an example of what is malformed
        yield from indented(paragraph(str(error), "error".ljust(LABEL_WIDTH)))
