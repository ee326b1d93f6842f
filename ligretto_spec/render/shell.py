"""Commands for the user to paste."""

import shlex
import subprocess
import sys


def command_line(*words: str) -> str:
    """The words, quoted for a POSIX shell or, on Windows, for the command prompt."""
    return " ".join(map(_for_windows, words)) if sys.platform == "win32" else shlex.join(words)


def _for_windows(word: str) -> str:
    if not set(word) & set("&|<>^();"):
        return subprocess.list2cmdline([word])
    # list2cmdline knows nothing of the shell, and puts quotes only round a word with a space.
    return '"' + subprocess.list2cmdline([" " + word])[2:]
