"""Nothing public goes or changes, and nothing becomes public unnoticed."""

from .surface import listed, present


def test_nothing_public_has_gone_or_changed():
    gone = "\n".join(sorted(listed() - present()))
    assert not gone, f"Programs may rely on these, so put them back. Edit a line only to allow more:\n{gone}"


def test_all_that_is_public_is_listed():
    new = "\n".join(sorted(present() - listed()))
    assert not new, f"These would have to stay for good. If they should, run `python -m tests.compatibility`:\n{new}"
