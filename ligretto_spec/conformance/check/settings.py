"""What to check, and against which rules."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ligretto_spec.conformance.clients.client import CouldNotRun
from ligretto_spec.conformance.clients.hello import Hello
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.conformance.live.replay import SavedGame
from ligretto_spec.protocol import registry
from ligretto_spec.spec.core.errors import InvalidInput, error_context
from ligretto_spec.spec.core.policy import Policy
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.support.questions import Question

from .accepted import Entry
from .report import Origin


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What to check, and how hard."""

    rules: RuleSet | None = None
    change: Callable[[RuleSet], RuleSet] | None = None
    """Without `rules`: changes to make to the program's claim, or else to its game's defaults."""
    identifying: bool = False
    """Whether to go by its answers alone. `rules` are then only what to assume where those tell nothing."""
    cases: Sequence[Question] = ()
    """Ask just these."""
    game: SavedGame | None = None
    """With `cases`: the live game that leads to the one case."""
    habits: Collection[str] | None = None
    """With `cases`: the only habits to allow."""
    strict: bool = False
    seed: int = 0
    effort: float = 1
    accepted: Sequence[Entry] = ()
    timeout: float = TIMEOUT
    kinds: Sequence[type[Policy]] = ()
    progress: Callable[[int, int | None], None] = lambda done, total: None


def choose_rules(hello: Hello, settings: Settings) -> tuple[RuleSet, Origin]:
    """The rules to hold a program to, or those from which to start identifying it."""
    game = hello.game
    if settings.rules and settings.rules.game != game.name:
        raise CouldNotRun(
            f"The program plays {game.title}, but the rules are of {registry.game_of(settings.rules).title}."
        )
    if settings.identifying or not (settings.rules or settings.change or hello.claim is not None):
        return settings.rules or registry.default_rules(game.name), "identified"
    if settings.rules:
        return settings.rules, "given"
    rules = registry.default_rules(game.name) if hello.claim is None else _claimed(hello, settings)
    return (settings.change(rules), "given") if settings.change else (rules, "claimed")


def _claimed(hello: Hello, settings: Settings) -> RuleSet:
    try:
        with error_context("The program's hello claims rules that cannot be used"):
            rules = registry.reader(settings.kinds, hello.game.name).read(hello.claim, None)
            if rules.game != hello.game.name:
                raise InvalidInput(f'they are rules of {rules.game}. Add "game": "{rules.game}" to the hello.')
    except InvalidInput as error:
        raise CouldNotRun(" ".join(str(error).split())) from None
    return rules
