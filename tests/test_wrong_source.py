"""A log or a match that is given in place of a record gets the way to read it."""

import pytest

import ligretto_spec as ls


def test_replay_sends_a_log_to_check(tmp_path):
    (path := tmp_path / "a.jsonl").write_text('{"game": "ligretto"}\n{"scores": [1, 2]}\n')
    with pytest.raises(ls.InvalidInput, match="check --log"):
        ls.replay(path)


@pytest.mark.parametrize("read", [ls.replay, ls.to_json, ls.check_log, ls.Match.from_record])
def test_a_match_is_not_its_record(read):
    with pytest.raises(ls.InvalidInput, match=r"to_record\(\)"):
        read(ls.Match.start("ligretto", 2))
