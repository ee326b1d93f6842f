"""Rule sets, from files as people save them and from flags."""

import io
import json
import sys
import tomllib

import pytest

import ligretto_spec as ls
from ligretto_spec.protocol import registry, text
from ligretto_spec.protocol.settings import read_settings, write_settings, write_toml

TOML = 'name = "Kjøkken"\nmisplay = "take-back"\n[win]\npoints = 100\n'
TEXTS = {"toml": TOML, "json": json.dumps(tomllib.loads(TOML), indent=1, ensure_ascii=False)}
EXPECTED = ls.Rules(misplay=ls.TakeBack(), win=ls.Points(points=100))


@pytest.mark.parametrize("syntax", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings_line_ends_and_extensions_change_nothing(tmp_path, syntax, encoding):
    for line_end, suffix in [("\n", syntax), ("\r\n", syntax.upper()), ("\r", "txt")]:
        (path := tmp_path / f"rules.{suffix}").write_bytes(TEXTS[syntax].replace("\n", line_end).encode(encoding))
        assert (ls.load_rules(path), ls.load_rules(str(path)).name) == (EXPECTED, "Kjøkken")


def test_names_are_read_in_any_case_and_with_underscores():
    assert ls.load_rules({"Misplay": "Take_Back", "WIN": {"Points": 100}}) == EXPECTED
    assert ls.load_rules("Ligretto_Mild").misplay == ls.TakeBack()


def test_keys_merge_within_a_kind_and_start_afresh_in_another():
    base = {"extends": "ligretto-fr"}
    assert ls.load_rules({**base, "win": {"ties": "play-on"}}).win == ls.Points(points=100, ties="play-on")
    assert ls.load_rules({**base, "win": "rounds"}).win == ls.Rounds(rounds=5)


def test_extends_is_relative_to_its_file_and_a_cycle_is_named(tmp_path):
    (tmp_path / "club").mkdir()
    (tmp_path / "a.toml").write_text('extends = "club/b.toml"\nmisplay = "take-back"')
    (tmp_path / "club/b.toml").write_text("win.points = 100")
    assert ls.load_rules(tmp_path / "a.toml") == EXPECTED
    (tmp_path / "club/b.toml").write_text('extends = "../a.toml"')
    with pytest.raises(ls.InvalidInput, match=r"cycle: a\.toml -> b\.toml -> a\.toml"):
        ls.load_rules(tmp_path / "a.toml")


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"", "nothing in it"),
        (b"misplay = take-back", "Put words in quotes"),
        (b'misplay = "take-bak"', 'misplay: "take-bak" is not a kind of misplay. Did you mean "take-back"?'),
        (b'misplay = { kind = "take-back", points = 2 }', '"points" is a key of the kind fine, not of take-back'),
        (b"```toml\nwin.points = 5\n```", "Remove the ``` lines"),
        ("\nwin.points =\u00a05".encode(), "no-break"),
        ("misplay = \u201cfine\u201d".encode(), "curly quote"),
        pytest.param(
            b"win = {\npoints = 5 }",
            "must end on the line",
            marks=pytest.mark.skipif(sys.version_info >= (3, 15), reason="TOML 1.1 allows it"),
        ),
        (b'{"misplay": "fine",\n}', "a comma too many"),
        (b'{ // ours\n"misplay": "fine"}', "JSON has no comments"),
        (b"{'misplay': 'fine'}", "double quotes"),
        (b"win.points = true", "win: points: expected a whole number"),
        (b"recycle.and_flip = 1", "and_flip: expected true or false"),
        (b'misplay = "fine"\nMisplay = "fine"', "given twice"),
        (b"layout.stack = 39", "more than the deck's 40 cards"),
        (b'\nname = "Kj\xf8kken"', "line 2 is neither UTF-8 nor UTF-16"),
        (b"a" + b".a" * 100_000 + b" = 1", "limit of 32"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_named_with_the_place_and_the_mend(tmp_path, raw, words):
    (path := tmp_path / "kitchen.toml").write_bytes(raw)
    with pytest.raises(ls.InvalidInput) as refused:
        ls.load_rules(path)
    assert str(refused.value).startswith(f"{path}: ")
    assert words in str(refused.value)


def test_a_stream_is_not_read_far_past_the_limit():
    stream = io.BytesIO(bytes(64 * 2**20 + 100))
    with pytest.raises(ls.InvalidInput, match="64 MiB"):
        text.read_stream(stream)
    assert stream.tell() == 64 * 2**20 + 1


def test_settings_take_words_numbers_lists_and_tables():
    settings = ["misplay=fine", "misplay.points=2", "layout.row=4,3", "recycle.and-flip=True", "win={points=7}"]
    assert registry.reader().changed(ls.Rules(), read_settings(settings)) == ls.Rules(
        misplay=ls.Fine(points=2),
        layout=ls.Layout(row=(4, 3)),
        recycle=ls.TurnOver(and_flip=True),
        win=ls.Points(points=7),
    )


@pytest.mark.parametrize("name", registry.GAMES)
def test_written_settings_and_toml_lead_from_any_preset_to_any_other(name):
    presets = registry.presets(registry.game_named(name))
    for start, goal in zip(presets, presets[1:] + presets[:1], strict=True):
        assert registry.reader().changed(start, read_settings(write_settings(start, goal))) == goal
        assert registry.any_rules(tomllib.loads(write_toml(start, goal))) == goal
