"""`serve` as another program meets it: a real process, one line at a time."""

import io
import json
import signal
import subprocess
import sys

import pytest

import ligretto_spec as ls
from ligretto_spec.cli.reading import bounded_lines

LIMIT = 8 * 2**20
FITS = b'{"id":"next","op":"fits","card":"G5","top":"G4"}'


def started(*flags):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, "-m", "ligretto_spec", "serve", *flags], **pipes)


@pytest.fixture(scope="module")
def server():
    with started() as process:
        yield process
        assert process.communicate() == (b"", b"")
        assert process.returncode == 0


def exchange(process, raw):
    process.stdin.write(raw)
    process.stdin.flush()
    return json.loads(process.stdout.readline())


def line(**request):
    return json.dumps({"id": 7, **request}).encode()


def with_stack(*stack):
    """Seat 0 should have R1 and R2 in its stack."""
    position = ls.ask({"op": "play", "sketch": {"players": [{"stack": ["R1", "R2"]}]}, "moves": []})["position"]
    position["players"][0]["stack"] = stack
    return line(op="stuck", position=position)


BAD_LINES = {
    "not JSON": (b"hello", None, "bad-json", "not JSON at line 1, column 1"),
    "cut short": (b'{"id":7,', None, "bad-json", "not JSON at line 1, column 9"),
    "not UTF-8": (b'{"id":7,"op":"\xff"}', None, "bad-json", "byte 14 is not UTF-8"),
    "UTF-16": ("{}".encode("utf-16"), None, "bad-json", "UTF-16"),
    "NaN": (b'{"id":NaN}', None, "bad-json", "NaN"),
    "a key twice": (b'{"op":"hello","op":"fits"}', None, "bad-json", '"op" appears twice'),
    "33 deep": (b"[" * 33 + b"]" * 33, None, "too-large", "limit of 32"),
    "100000 deep": (b"[" * 100_000, None, "too-large", "limit of 32"),
    "a long number": (b"9" * 100_000, None, "too-large", "digits"),
    "too long": (FITS.ljust(LIMIT + 1), None, "too-large", "8 MiB"),
    "no object": (b"[" * 32 + b"]" * 32, None, "bad-request", "JSON object"),
    "no op": (line(), 7, "bad-request", '"op" is missing'),
    "unknown op": (line(op="fist"), 7, "bad-request", 'Did you mean "fits"?'),
    "no top": (line(op="fits", card="G1"), 7, "bad-request", "top: this key is missing"),
    "no card": (line(op="fits", card="X1", top=None), 7, "bad-request", '"X1" is not a card'),
    "not in the deck": (line(op="fits", card="G11", top=None), 7, "bad-request", "the deck has no G11"),
    "lost card": (with_stack("R1"), 7, "bad-position", "players[0]: R2 is missing"),
    "doubled card": (with_stack("R1", "R2", "R1"), 7, "bad-position", "R1 is both at stack[0] and at stack[2]"),
    "unknown card": (with_stack("R1", "Q2"), 7, "bad-position", 'players[0]: stack[1]: "Q2" is not a card'),
    "seat -1": (line(op="legal", sketch={}, player=-1), 7, "bad-request", "no seat -1"),
    "mover -1": (line(op="play", sketch={}, moves=[{"do": "flip", "player": -1}]), 7, "bad-request", "no seat -1"),
    "a billion players": (line(op="deal", players=10**9), 7, "bad-request", "2 to 12 players"),
    "true players": (line(op="deal", players=True), 7, "bad-request", "a whole number, not true"),
    "ragged rounds": (line(op="winners", rounds=[[1, 2], [3]]), 7, "bad-request", "rounds[1] has 1 score"),
    "45 cards": (line(op="score", counts=[{"centre": 45, "stack": 0}] * 2), 7, "bad-request", "45 cards"),
    "a flip of 0": (line(op="hello", rules={"flip": {"count": 0}}), 7, "bad-rules", "from 1 to 1,000,000, not 0"),
    "a huge target": (line(op="hello", rules={"win": {"points": 10**7}}), 7, "bad-rules", "to 1,000,000"),
    "mistyped option": (line(op="hello", rules={"mispaly": "fine"}), 7, "bad-rules", 'Did you mean "misplay"?'),
    "mistyped kind": (line(op="hello", rules={"misplay": "take-bak"}), 7, "bad-rules", 'Did you mean "take-back"?'),
    "mistyped preset": (line(op="hello", rules="ligreto"), 7, "bad-rules", 'Did you mean "ligretto"?'),
    "a path": (line(op="hello", rules={"extends": "examples/kitchen.toml"}), 7, "bad-rules", "cannot name a file"),
    "a foreign kind": (line(op="hello", rules={"win": "acme.x"}), 7, "bad-rules", "--plugin"),
}


@pytest.mark.parametrize("name", BAD_LINES)
def test_a_bad_line_gets_an_error_and_the_next_is_served(server, name):
    raw, request_id, code, words = BAD_LINES[name]
    answer = exchange(server, raw + b"\n")
    assert (answer["id"], answer["error"]["code"]) == (request_id, code)
    assert words in answer["error"]["message"]
    assert exchange(server, FITS + b"\n") == {"id": "next", "fits": True}


def test_blank_lines_a_bom_and_crlf_change_nothing(server):
    assert exchange(server, b"\n \r\n\xef\xbb\xbf" + FITS + b"\r\n") == {"id": "next", "fits": True}


def test_a_long_line_is_answered_before_it_ends(server):
    assert exchange(server, b"x" * (LIMIT + 1))["error"]["code"] == "too-large"
    assert exchange(server, b"x" * 1000 + b"\n" + FITS + b"\n") == {"id": "next", "fits": True}


@pytest.mark.parametrize("end", [b"", b"\n", b"\r\n"])
def test_the_limit_does_not_count_the_end_of_the_line(end):
    assert [each is None for each in bounded_lines(io.BytesIO(b"x" * LIMIT + end))] == [False]
    assert [each is None for each in bounded_lines(io.BytesIO(b"x" * (LIMIT + 1) + end))] == [True]


def test_no_more_than_the_limit_is_read_at_once():
    sizes = []

    class Watched(io.BytesIO):
        def readline(self, size=-1):
            sizes.append(len(raw := super().readline(size)))
            return raw

    assert list(bounded_lines(Watched(b"x" * 3 * LIMIT + b"\nlast"))) == [None, b"last"]
    assert max(sizes) == LIMIT + 1


def test_a_request_s_rules_come_before_the_flags_and_do_not_linger(command):
    asked = [line(op="winners", rounds=[[50, 0]], **rules) for rules in ({}, {"rules": "ligretto"}, {})]
    ran = command("serve", "--set", "win.points=50", stdin=b"\n".join(asked))
    assert [json.loads(each)["winners"] for each in ran.out.splitlines()] == [[0], [], [0]]


@pytest.mark.parametrize("kind", ["acme.raises", "acme.returns-nothing"])
def test_it_survives_a_faulty_kind_and_keeps_its_prints_out_of_the_answers(command, faulty, kind):
    asked = line(op="winners", rounds=[[1, 2]], rules={"win": kind})
    ran = command("serve", "--plugin", faulty, stdin=asked + b"\n" + FITS)
    failed, served = map(json.loads, ran.out.splitlines())
    assert (ran.status, failed["id"], failed["error"]["code"], served["fits"]) == (0, 7, "bad-rules", True)
    assert kind in failed["error"]["message"]


def test_ctrl_c_leaves_no_traceback():
    with started() as process:
        exchange(process, FITS + b"\n")
        process.send_signal(signal.SIGTERM if signal.getsignal(signal.SIGINT) is signal.SIG_IGN else signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_a_closed_pipe_leaves_no_traceback():
    with started() as process:
        process.stdout.close()
        process.stdin.write(FITS + b"\n")
        process.stdin.close()
        assert (process.wait(), process.stderr.read()) == (141, b"")
