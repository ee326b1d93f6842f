"""Runs the examples of one page, from top to bottom, in a scratch folder.

| Block           | What happens                                                                       |
|-----------------|------------------------------------------------------------------------------------|
| `title="FILE"`  | saved as that file, then treated as below                                          |
| console         | each `$ ` line runs in bash and its output is compared; `...` matches anything     |
| python, pycon   | executed, or run as a doctest, in one namespace for the page                       |
| json, toml      | must parse, unless it has a title: a page may save a broken file to show the error |
| sh              | not run, so it may hold only what .ci/run runs: make, git clone, venv, pip install |
| any other       | not run                                                                            |
"""

import contextlib
import doctest
import importlib
import io
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import tomllib
import traceback
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from unittest import mock

from .page import ROOT, blocks, commands

TIMEOUT = 300  # seconds for one command
COPIED = ("examples", "variants")
RUN_BY_CI = (
    ["make"],
    ["git", "clone"],
    ["pip", "install"],
    ["python", "-m", "venv"],
    [".venv/bin/python", "-m", "pip", "install"],
)
# A block in one of these would look like an example, yet never be run.
LOOKALIKES = {"bash", "zsh", "shell", "shell-session", "py", "python3"}


@dataclass(frozen=True)
class Outcome:
    line: int
    problem: str | None = None
    transcript: str = ""  # a console command and its real output


def run_page(markdown):
    """Yield an outcome for each command and each other block. A problem does not stop the page."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve() / "page"
        folder.mkdir()
        for name in COPIED:
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, folder / name)
        with _inside(folder) as namespace:
            shell = Shell(folder)
            for block in blocks(markdown):
                yield from _run_block(block, folder, shell, namespace)


def problems(markdown):
    return [f"line {outcome.line}: {outcome.problem}" for outcome in run_page(markdown) if outcome.problem]


def matches(shown, real):
    """Compare outputs. `...` matches anything; alone on a line, any number of whole lines."""
    first, *rest = re.split(r"(^ *\.\.\.\n|\.\.\.)", _tidy(shown), flags=re.MULTILINE)
    parts = [
        (".*?^" if gap.endswith("\n") else ".*?") + re.escape(text)
        for gap, text in zip(rest[::2], rest[1::2], strict=True)
    ]
    # Atomic groups keep a mismatch from backtracking through every `...`.
    pattern = re.escape(first) + "".join(f"(?>{part})" for part in parts[:-1]) + "".join(parts[-1:])
    return re.fullmatch(pattern, _tidy(real), re.DOTALL | re.MULTILINE) is not None


def _tidy(output):
    return "".join(line.rstrip() + "\n" for line in output.rstrip().splitlines())


class Shell:
    """Runs commands as if typed into one terminal: `cd`, `export` and `$?` carry over."""

    def __init__(self, folder):
        self.folder, self.status = folder, 0
        self.state = folder.with_name("shell-state")
        self.state.touch()

    def run(self, command):
        state = shlex.quote(str(self.state))
        remember = shlex.quote(rf'{{ export -p; printf "cd %q\n" "$PWD"; }} > {state}')
        with subprocess.Popen(
            ["bash", "-c", f". {state}; trap {remember} EXIT; (exit {self.status}); {command}"],
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,
        ) as process:
            try:
                output, _ = process.communicate(timeout=TIMEOUT)
            finally:
                with contextlib.suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGKILL)
        self.status = process.returncode
        return output


@contextlib.contextmanager
def _inside(folder):
    """Move this process into the scratch folder, and yield the page's Python namespace."""
    settings = {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "NO_COLOR": "1",
        "COLUMNS": "100",
        "PYTHONUNBUFFERED": "1",  # so that standard output and error interleave as in a terminal
    }
    module = sys.modules["docs_page"] = ModuleType("docs_page")  # dataclasses look their module up
    module.__file__ = str(folder / "docs_page.py")
    with (
        contextlib.chdir(folder),
        mock.patch.dict(os.environ, settings),
        mock.patch.object(sys, "path", [str(folder), *sys.path]),
        mock.patch.object(sys, "stdin", io.StringIO()),
    ):
        os.environ.pop("FORCE_COLOR", None)
        try:
            yield vars(module)
        finally:
            _forget_modules(folder)


def _forget_modules(folder):
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(folder)):
            del sys.modules[name]


def _run_block(block, folder, shell, namespace):
    try:
        if block.title:
            _save(block, folder)
        if block.language == "console":
            yield from _run_console(block, shell)
        else:
            yield Outcome(block.line, _problem_in(block, namespace))
    except (Exception, SystemExit):
        yield Outcome(block.line, traceback.format_exc())


def _save(block, folder):
    path = (folder / block.title).resolve()
    if not path.is_relative_to(folder):
        raise ValueError(f"the title {block.title} is outside the page's folder")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(block.text, encoding="utf-8")


def _run_console(block, shell):
    if not block.text.startswith("$ "):
        yield Outcome(block.line, "a console block starts with `$ `; use a text block for output alone")
    for command in commands(block):
        real = shell.run(command.text)
        problem = f"$ {command.text}\n--- the page shows\n{command.output}--- the command printed\n{real}"
        yield Outcome(command.line, None if matches(command.output, real) else problem, f"$ {command.text}\n{real}")


def _problem_in(block, namespace):
    importlib.invalidate_caches()  # an earlier block may have written a module
    match block.language:
        case "python":
            exec(compile("\n" * block.line + block.text, "<page>", "exec"), namespace)
        case "pycon":
            return _doctest_problem(block, namespace)
        case "json" if not block.title:
            _parse_json(block.text)
        case "toml" if not block.title:
            tomllib.loads(block.text)
        case "sh":
            return _sh_problem(block.text)
        case language if language in LOOKALIKES and not block.title:
            return f"a {language} block is never run; use console, sh, python or pycon"
    return None


def _doctest_problem(block, namespace):
    test = doctest.DocTestParser().get_doctest(block.text, {}, "pycon", "<page>", block.line)
    if not test.examples:
        return "a pycon block needs a `>>> ` line"
    test.globs = namespace  # get_doctest would copy it
    report = []
    doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test, out=report.append, clear_globs=False)
    return "".join(report) or None


def _parse_json(text):
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        for line in filter(str.strip, text.splitlines()):
            json.loads(line)


def _sh_problem(text):
    for line in text.replace("\\\n", " ").splitlines():
        for command in re.split(r"[;&|`]|\$\(", re.sub(r"(^|\s)#.*", "", line)):
            words = command.split()
            if words and not any(words[: len(start)] == start for start in RUN_BY_CI):
                return f"nothing runs `{command.strip()}`: an sh block holds only make, git clone, venv and pip install"
    return None
