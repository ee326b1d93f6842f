"""The Python reference: every public name, grouped by task, with every field."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib import import_module

from ligretto_spec.support.field_docs import shared_field_texts

from .declarations import Declaration, declared, members
from .markup import GAMES, Page, blocks, boxed, fenced, refer, table

_PACKAGE = "ligretto_spec"
_LONGEST_LINE = 76
_CONSTANTS = {"do": "The name of the move in JSON.", "game": "The name of the game."}


@dataclass(frozen=True, kw_only=True)
class _Task:
    """A page of the reference: the names of one public module that are declared in some inner modules."""

    file: str
    title: str
    text: str
    module: str = _PACKAGE
    declared_in: str = ""
    """A pattern for the inner modules. The first task that matches gets a name."""


_TASKS = (
    _Task(
        file="playing",
        title="Play and referee",
        text="Deal, list and judge moves, score a round, and run a match.",
        declared_in=r"\.(deal|referee|rulings|match|races|sight)$|spec\.ligretto\.(scoring|stalemate)",
    ),
    _Task(
        file="positions",
        title="Positions and moves",
        text="The values that describe a table and what happens at it.",
        declared_in=r"\.(cards|position|moves)$",
    ),
    _Task(
        file="rules",
        title="Rule sets and policies",
        text="A rule set has one policy for each option. Choose a built-in one, or extend its base class.",
        declared_in=r"\.(policies|policy|rules|rule_set|win)\b",
    ),
    _Task(
        file="checking",
        title="Check an engine",
        text="Find the bugs and the house rules of another engine, and the differences between rule sets.",
        declared_in=r"\.conformance\b",
    ),
    _Task(
        file="studying",
        title="Study a game",
        text="Replay a record, compare presets, explore every position, and simulate rounds.",
        declared_in=r"\.(tools|simulation)\b",
    ),
    _Task(file="data", title="Read and write data", text="Load rule sets, and convert values to and from JSON."),
    _Task(
        file="testing",
        title="Property tests",
        text="Hypothesis strategies and invariants, for your own policies and tests.",
        module=f"{_PACKAGE}.testing",
    ),
    *(
        _Task(file=game.name, title=game.title, text=f"The engine of {game.title}.", module=f"{_PACKAGE}.{game.name}")
        for game in GAMES[1:]
    ),
)


def pages() -> Iterator[Page]:
    """An index, and one page for each task."""
    names = {task: _names(task) for task in _TASKS}
    parts = [
        "# Python reference",
        f"Every public name, by task. {refer('The Python guide', 'python.md')} shows them in use. "
        "Classes with fields are immutable, and their constructors take keyword arguments.",
        table(("Task", "Module", "Covers"), ((_link(task), f"`{task.module}`", task.text) for task in _TASKS)),
    ]
    yield Page(path="reference/index.md", text=blocks(*parts), label="All tasks", hide=("toc",))
    for task, listed in names.items():
        contents = " · ".join(f"[`{name}`](#{task.module}.{name})" for name in listed)
        entries = (part for name in listed for part in _entry(task.module, name, names))
        opening = f"{task.text} Import these names from `{task.module}`."
        text = blocks(f"# {task.title}", opening, contents, *entries, *_other_names(task.module, listed, names))
        yield Page(path=f"reference/{task.file}.md", text=text, label=task.title)


def _link(task: _Task) -> str:
    return refer(task.title, f"reference/{task.file}.md")


def _name_link(task: _Task, name: str) -> str:
    return refer(f"`{name}`", f"reference/{task.file}.md#{task.module}.{name}")


def _names(task: _Task) -> list[str]:
    """The functions, and then the classes, each after the class that it extends. The many policies come last."""
    module = import_module(task.module)
    values = {name: getattr(module, name) for name in module.__all__}
    ours = (name for name in values if _task_of(task.module, name) == task)
    lineages = {name: _lineage(values[name]) or [name] for name in ours}
    return sorted(lineages, key=lambda name: (name[0].isupper(), "Policy" in lineages[name], lineages[name]))


def _lineage(value: object) -> list[str]:
    bases = reversed(value.__mro__) if isinstance(value, type) else ()
    return [base.__name__ for base in bases if base.__module__.startswith(_PACKAGE)]


def _declaration(module: str, name: str) -> Declaration:
    found = declared(module, name)
    assert found, f"{module}.{name} is public, but the package does not declare it"
    return found


def _task_of(module: str, name: str) -> _Task:
    origin = _declaration(module, name).module
    return next(task for task in _TASKS if task.module == module and re.search(task.declared_in, origin))


def _entry(module: str, name: str, names: dict[_Task, list[str]]) -> Iterator[str]:
    value, found = getattr(import_module(module), name), _declaration(module, name)
    yield f"## `{name}` {{ #{module}.{name} }}"
    if found.signature:
        yield fenced("python", _wrapped(found.signature))
    yield _markdown(found.text)
    if isinstance(value, type):
        public = {
            getattr(import_module(task.module), each): _name_link(task, each)
            for task, listed in reversed(names.items())
            for each in listed
            if task.module in (_PACKAGE, module) and each[0].isupper()
        }
        yield from _class(value, {base: public[base] for base in value.__mro__[1:] if base in public})


def _class(cls: type, public_bases: dict[type, str]) -> Iterator[str]:
    """All the fields, and the methods that no public base has listed."""
    found, inherited = {}, {each.name for base in public_bases for each in members(base) if not each.is_field}
    texts = _CONSTANTS | dict(shared_field_texts(cls))
    for each in members(cls):
        texts[each.name] = each.text or texts.get(each.name, "")
        found[each.name] = replace(each, text=texts[each.name])
    if public_bases:
        yield f"Extends {next(iter(public_bases.values()))}."
    yield _listed([each for each in found.values() if each.is_field], "Fields")
    yield _listed([each for each in found.values() if not each.is_field and each.name not in inherited], "Methods")


def _other_names(module: str, listed: Sequence[str], names: dict[_Task, list[str]]) -> Iterator[str]:
    """The aliases and constants that a page's signatures use, and that are not public."""
    public = {name for task, each in names.items() if task.module in (_PACKAGE, module) for name in each}
    values = (getattr(import_module(module), name) for name in listed)
    waiting = [_declaration(module, name) for name in listed]
    waiting += [each for value in values if isinstance(value, type) for each in members(value)]
    others: dict[str, Declaration] = {}
    for user in waiting:
        for word in sorted(set(re.findall(r"\b[A-Z]\w+", user.signature)) - public - others.keys()):
            if found := declared(user.module, word):
                others[word] = found
                waiting.append(found)
    if others:
        yield "## Other names on this page"
        yield "These names only explain the signatures above. They are not public, so do not import them."
        yield _listed([each for _, each in sorted(others.items())], "Aliases and constants")


def _listed(found: Sequence[Declaration], title: str) -> str:
    items = (
        f"- `{each.signature or each.name}`" + (f"<br>{' '.join(each.text.split())}" if each.text else "")
        for each in found
    )
    return boxed("members", f"**{title}**", "\n".join(items)) if found else ""


def _wrapped(signature: str) -> str:
    """A long signature gets a line for each argument."""
    found = re.fullmatch(r"(\w+)\((.+)\)( -> .+)", signature)
    if len(signature) <= _LONGEST_LINE or not found:
        return signature
    arguments = re.split(r", (?=\*|\w+: )", found[2])
    return "\n".join([f"{found[1]}(", *(f"    {argument}," for argument in arguments), f"){found[3]}"])


def _markdown(docstring: str) -> str:
    """Markdown would read a doctest's `>>>` as three quotations."""
    return re.sub(r"(?<=\n\n)>>> .*(?:\n.+)*", r"```pycon\n\g<0>\n```", docstring)
