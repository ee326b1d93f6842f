"""Read one option of a rule set from data."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields

from pydantic import ValidationError

from ligretto_spec.spec.core.errors import InvalidInput, error_context, quoted
from ligretto_spec.spec.core.policy import Key, Policy, keys_of, kind_of
from ligretto_spec.spec.core.rule_set import Option, kinds_of

from .data import Data
from .shapes import adapter, explained
from .text import spelling
from .values import choose
from .writing import write_policy


@dataclass(frozen=True)
class Typed:
    """A value from the command line, where only its key can tell `123` from "123", or nothing from an empty list."""

    text: str
    value: object
    """What it is if its key does not say."""

    def read_as(self, key: Key) -> object:
        """The value for this key."""
        if key.is_list and not self.text:
            return []
        if key.is_text and not self.text.startswith(("'", '"', "[")):
            return [item.strip() for item in self.text.split(",")] if key.is_list else self.text
        return self.value


def read_policy(option: Option, current: Policy, data: object, kinds: Sequence[type[Policy]]) -> Policy:
    """The policy that results from writing `data` over `current`.

    Keys merge within one kind; another kind starts from its own defaults.
    """
    if isinstance(data, option.base):
        return data
    if not isinstance(data, str | Mapping):
        raise InvalidInput(f"expected {_forms(option)}, not {quoted(data)}.")
    given = distinct({"kind": data} if isinstance(data, str) else data)
    chosen = _kind(option, current, given.pop("kind"), kinds) if "kind" in given else type(current)
    keys = {key.name: key for key in keys_of(chosen)}
    values = write_policy(current) if chosen is type(current) else {}
    for word, value in given.items():
        if word not in keys:
            _check_other_kinds(option, chosen, word, kinds)
        name = choose(word, keys, f"a key of {kind_of(chosen) or option.name}", "keys")
        with error_context(name):
            values[name] = _respelled(keys[name], value.read_as(keys[name]) if isinstance(value, Typed) else value)
    return _built(chosen, values) if given or chosen is not type(current) else current


def distinct(data: Mapping[object, object]) -> dict[str, object]:
    """The data with its keys in one spelling. Two spellings of one key are refused."""
    result: dict[str, object] = {}
    for word, value in data.items():
        if (name := spelling(word).replace("-", "_")) in result:
            raise InvalidInput(f"{quoted(word)} is given twice, in two spellings. Keep one.")
        result[name] = value
    return result


def _forms(option: Option) -> str:
    if kind := kind_of(option.kinds[0]):
        return f'a kind, such as "{kind}", or a table with its keys'
    return f"a table with the keys {', '.join(key.name for key in keys_of(option.base))}"


def _kind(option: Option, current: Policy, word: object, extra: Sequence[type[Policy]]) -> type[Policy]:
    known = kinds_of(option, [type(current), *extra])
    if isinstance(word, str) and "." in word and spelling(word) not in map(spelling, known):
        raise InvalidInput(
            f"{quoted(word)} is not a built-in kind of {option.name}. "
            "Name the module that defines it with --plugin, or pass its class in kinds=[...]."
        )
    if not known:
        raise InvalidInput(f"this option has no kinds. Expected {_forms(option)}, not {quoted(word)}.")
    return known[choose(word, known, f"a kind of {option.name}", "kinds")]


def _check_other_kinds(option: Option, chosen: type[Policy], word: str, extra: Sequence[type[Policy]]) -> None:
    """Refuse a key that belongs to another kind of the option, and say how to choose that."""
    owners = [kind for kind, each in kinds_of(option, extra).items() if word in (key.name for key in keys_of(each))]
    if owners:
        name = kind_of(chosen) or f"the built-in {option.name}"
        raise InvalidInput(
            f"{quoted(word)} is a key of the kind {' or '.join(owners)}, not of {name}. "
            f'Choose that kind too: --set {option.name}={owners[0]}, or in a file kind = "{owners[0]}" beside the key.'
        )


def _respelled(key: Key, value: object) -> object:
    """The value with its words spelt as the key spells them, and a lone item as a list of one."""
    items = list(value) if key.is_list and isinstance(value, list | tuple) else [value]
    if key.choices and all(isinstance(choice, str) for choice in key.choices):
        words = [quoted(item) if type(item) is int else item for item in items]
        items = [choose(word, map(str, key.choices), "one of its values", "values") for word in words]
    if key.numbers:
        key.check(tuple(items) if key.is_list else value)
    return items if key.is_list else items[0]


def _built(policy: type[Policy], values: Data) -> Policy:
    if not values and all(field.default is not MISSING for field in fields(policy)):
        return policy()
    try:
        text = json.dumps(values, default=repr)  # strict mode takes a dataclass from JSON only
    except (TypeError, ValueError, RecursionError):
        raise InvalidInput("its keys take only plain values: numbers, words, flags and lists of them.") from None
    try:
        built: Policy = adapter(policy).validate_json(text, strict=True)
    except ValidationError as error:
        raise explained(error, policy) from None
    return built


def check_kinds(kinds: Sequence[type[Policy]]) -> None:
    """Refuse classes that cannot serve as a user's own kinds."""
    named: dict[tuple[str, type], type[Policy]] = {}
    for each in kinds:
        if not (isinstance(each, type) and issubclass(each, Policy)):
            raise InvalidInput(f"kinds: {quoted(each)} is not a subclass of an option's class, such as Win.")
        kind = kind_of(each)
        if kind is None or "." not in kind:
            raise InvalidInput(
                f"{each.__name__} needs a dotted name. Make it a frozen dataclass with a field such as "
                'kind: Literal["acme.my-rule"] = "acme.my-rule".'
            )
        if missing := sorted(getattr(each, "__abstractmethods__", ())):
            raise InvalidInput(f"{each.__name__} lacks the method {missing[0]}. Define it.")
        option = each.__mro__[each.__mro__.index(Policy) - 1]
        if named.setdefault((kind, option), each) is not each:
            raise InvalidInput(f"two classes have the kind {quoted(kind)}. Rename one.")
