"""`ligretto-spec adapter`."""

import sys
from pathlib import Path

from ligretto_spec.protocol.values import choose

TEMPLATES = {"python": "adapter.py", "javascript": "adapter.js", "java": "Adapter.java", "rust": "adapter.rs"}
"""The name under which each template is meant to be saved."""


def template(language: str) -> str:
    """The text of a language's template."""
    name = TEMPLATES[choose(language, TEMPLATES, "a language with a template", "languages")]
    return (Path(__file__).parent.parent / "conformance" / "templates" / f"{name}.txt").read_text(encoding="utf-8")


def adapter(language: str, /) -> int:
    """Print a commented adapter that runs as it is, to connect your engine to `check`.

    ```
    ligretto-spec adapter javascript > adapter.js
    ligretto-spec check -- node adapter.js
    ```

    Args:
        language: python, javascript, java or rust.
    """
    sys.stdout.write(template(language))
    return 0
