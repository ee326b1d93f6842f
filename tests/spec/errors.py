"""The test that each game's table of malformed input shares."""

import pytest

import ligretto_spec as ls


def refuses_each(cases):
    """A test that each attempt raises `InvalidInput` with exactly its message."""

    @pytest.mark.parametrize(("attempt", "message"), cases, ids=[message[:30] for _, message in cases])
    def test(attempt, message):
        with pytest.raises(ls.InvalidInput) as caught:
            attempt()
        assert str(caught.value) == message

    return test
