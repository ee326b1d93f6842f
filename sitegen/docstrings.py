"""For the API reference: Markdown would read a doctest's `>>>` as three quotations, so it is put in a fence."""

import re

from griffe import Extension, Object

_DOCTEST = re.compile(r"(?<=\n\n)>>> .*(?:\n.+)*")


class FencedDoctests(Extension):
    """Named in mkdocs.yml."""

    def on_instance(self, *, obj: Object, **others: object) -> None:
        if obj.docstring:
            obj.docstring.value = _DOCTEST.sub(r"```pycon\n\g<0>\n```", obj.docstring.value)
