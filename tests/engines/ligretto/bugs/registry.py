"""What a planted bug is, and the list of them."""

import re
from dataclasses import dataclass

from ..naive import read_rules


@dataclass(frozen=True)
class Bug:
    engine: type
    under: str | dict  # a preset, or changes to one, under which it shows
    rules: tuple[str, ...]  # the rule IDs that a fair checker may blame, the best first

    @property
    def rule_set(self):
        return read_rules(self.under)

    def build(self, **switches):
        return self.engine(self.rule_set, **switches)


BUGS: dict[str, Bug] = {}


def bug(*rules, under="ligretto"):
    """List a subclass of the naive engine: `TenWrapsRound` as `ten-wraps-round`."""

    def register(engine):
        BUGS[re.sub(r"(?<!^)(?=[A-Z])", "-", engine.__name__).lower()] = Bug(engine, under, rules)
        return engine

    return register
