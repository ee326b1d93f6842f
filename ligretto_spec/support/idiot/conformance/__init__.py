"""How questions about Idiot are made, compared, shrunk and blamed."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import ClassVar

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.conformance import Ask, Conformance, Difference, Trial

from . import blame, compare, effects, fairness, shrink
from .scenarios import SCENARIOS


class IdiotConformance(Conformance[Rules]):
    """Each job is a module beside this one."""

    scenarios = SCENARIOS
    op_rules: ClassVar[Mapping[str, Sequence[str]]] = {
        "fits": ["play.equal-or-higher"],
        "deal": ["setup.deal", "deck.cards", "deck.players", "setup.swap", "setup.start"],
        "legal": ["turn.order"],
        "winners": ["end.idiot"],
    }
    allowances: ClassVar[Sequence[str]] = (compare.BURNT,)

    def differences(self, trial: Trial[Rules], got: Data) -> list[Difference]:
        return compare.differences(trial, got)

    def deal_faults(self, rules: Rules, players: int, got: Data) -> list[Difference]:
        return compare.deal_faults(rules, players, got)

    def simpler(self, rules: Rules, request: Data) -> Iterator[Data]:
        return shrink.simpler(rules, request)

    def suspects(self, trial: Trial[Rules], got: Data | None, wrong: Sequence[Difference]) -> Sequence[str]:
        racing = ["table.race"] * ([each.part for each in wrong] == ["chaser"])
        return list(dict.fromkeys([*racing, *blame.suspects(trial, got)]))

    def blame(self, trial: Trial[Rules]) -> Sequence[str]:
        return blame.of_fits(trial) if trial.request["op"] == "fits" else super().blame(trial)

    def covers(self, trial: Trial[Rules]) -> Iterable[str]:
        return blame.covers(trial)

    def is_possible(self, rules: Rules, position: Data) -> bool:
        return fairness.is_possible(rules, position)

    def is_foreign(self, trial: Trial[Rules]) -> bool:
        return any(move["do"] in fairness.foreign_moves(trial.rules) for move in trial.request.get("moves", ()))

    def move_key(self, trial: Trial[Rules], move: Data) -> Hashable:
        return repr({**move, "cards": sorted(move.get("cards", ()))})

    def measure(self, rules: Rules, option: str, ask: Ask) -> Iterable[Policy]:
        return effects.measure(rules, ask) if option == "effects" else ()

    def canonical(self, rules: Rules) -> Rules:
        return effects.canonical(rules)


CONFORMANCE = IdiotConformance()
