import subprocess
import sys
import textwrap

import pytest

from .page import ROOT, needs_node
from .runner import matches, problems


def block(info, *lines):
    return "\n".join([f"```{info}", *lines, "```", ""])


@pytest.mark.parametrize(
    "page",
    [
        block("console", "$ echo 'a  '; echo b >&2; exit 3", "a", "b", "", "$ echo $?", "3", "$ echo $?", "0"),
        block("console", "$ echo a \\", "    b", "a b", "$ echo $NO_COLOR $COLUMNS", "1 100"),
        block("console", "$ cd examples; export A=1") + block("console", "$ echo $A javascript/e*", "1 .../engine.js"),
        block("console", "$ python -c 'import sys; print(sys.prefix)'", sys.prefix),
        textwrap.indent(block('toml title="a/b.toml"', "[", " x"), "    ") + block("console", "$ cat a/*", "[", " x"),
        block('js title="a.js"', '--8<-- "examples/javascript/engine.js"') + block("console", "$ cmp a.js e*/j*/e*"),
        block("python", "a = 1") + block("pycon", ">>> b = a + 1", ">>> b", "2") + block("python", "assert b == 2"),
        block("json", '{"a":', "1}") + block("json", "{}", "[]") + block("toml", "a = 1") + block("text", "$ false"),
        block("sh", "git clone URL  # or a fork; either does", "pip install '.[testing]' && make \\", "  test"),
    ],
)
def test_a_true_page_passes(page):
    assert problems(page) == []


@pytest.mark.parametrize(
    ("page", "complaint"),
    [
        (block("console", "$ true", "$ echo a", "b"), "line 3: $ echo a"),
        (textwrap.indent(block("console", "$ echo a"), "    "), "the command printed\na"),
        (block("console", "echo a"), "starts with `$ `"),
        (block("python", "1 / 0"), "ZeroDivisionError"),
        (block("python", "raise SystemExit"), "SystemExit"),
        (block("pycon", ">>> 1 + 1", "3"), "Expected:"),
        (block("pycon", "1 + 1"), "needs a `>>> `"),
        (block("json", "{}", "{a}"), "JSONDecodeError"),
        (block("toml", "a ="), "TOMLDecodeError"),
        (block("sh", "make test && ligretto-spec rules"), "nothing runs `ligretto-spec rules`"),
        (block("bash", "make"), "never run"),
        (block('text title="../a"'), "outside"),
    ],
)
def test_a_false_page_fails(page, complaint):
    (problem,) = problems(page)
    assert complaint in problem


@pytest.mark.parametrize(
    ("shown", "real", "same"),
    [
        ("a\n...\nb\n", "a\nb\n", True),
        ("a ... d\n  ...\n", "a b\nc d\ne\nf\n", True),
        ("...\n", "", True),
        ("...\n0\n", "10\n", False),
        ("a...\nb\n", "a\nb\nc\n", False),
        ("a.c\n", "abc\n", False),
        ("a\n", " a\n", False),
    ],
)
def test_only_an_ellipsis_matches_other_text(shown, real, same):
    assert matches(shown, real) is same


def test_an_unclosed_block_is_an_error():
    with pytest.raises(ValueError, match="line 2: the block is never closed"):
        problems("Text\n```console\n$ true\n")


def test_a_page_imports_its_own_modules():
    for value in (1, 2):
        page = block('python title="mine.py"', f"a = {value}") + block("pycon", ">>> import mine; mine.a", f"{value}")
        assert problems(page) == []


def test_only_a_command_can_need_node():
    assert needs_node(block("console", "$ ligretto-spec check -- \\", "  node adapter.js"))
    assert not needs_node("node\n" + block("console", "$ cat a", "node"))


def test_authors_can_see_the_real_output(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(block("console", "$ expr 6 + 7", "12"))
    command = [sys.executable, "-m", "tests.docs", page]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (1, f"# {page}:2: DIFFERS from the page\n$ expr 6 + 7\n13\n\n")
