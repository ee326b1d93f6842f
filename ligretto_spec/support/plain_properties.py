"""The theory of a game that has no penalties and no races: the checks that such games have in common."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from random import Random

from ligretto_spec.protocol.game import Game, M, P, R
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.core.rule_set import RuleSet, options_of
from ligretto_spec.spec.core.rulings import Ruling

from .properties import Properties, Violation, raised


class PlainProperties(Properties[R, P, M]):
    """Checks validity, refusals, `legal` and symmetry. A game adds its own theorems, by name."""

    def __init__(self, game: Game[R, P, M]) -> None:
        self.game = game

    @abstractmethod
    def check_valid(self, rules: R, position: P) -> None:
        """Raise `InvalidInput` unless the position is valid."""

    @abstractmethod
    def candidates(self, position: P, seat: int) -> Iterable[M]:
        """A seat's moves, legal or not, in the form in which `legal` lists them."""

    @abstractmethod
    def position_faults(self, rules: R, position: P) -> Mapping[str, object]:
        """For each of the game's own theorems about a valid position, whether it fails."""

    @abstractmethod
    def move_faults(self, rules: R, before: P, move: M, after: P) -> Mapping[str, object]:
        """For each of the game's own theorems about a legal move, whether it fails."""

    @abstractmethod
    def renamings(self, before: P, move: M, after: P) -> Iterable[tuple[P, M, P]]:
        """The same three under each change of names that no built-in kind notices."""

    statements: Mapping[str, str]
    """What it means that each of the game's own theorems fails."""

    def of_position(self, rules: R, position: P) -> Iterator[Violation]:
        try:
            self.check_valid(rules, position)
        except InvalidInput as error:
            yield Violation(name="preservation", detail=str(error))
            return
        for seat in range(len(position.players)):
            yield from self._legal_is_accepted(rules, position, seat)
        yield from self._violations(self.position_faults(rules, position))

    def of_move(self, rules: R, before: P, move: M, ruling: Ruling[P]) -> Iterator[Violation]:
        if before.over and ruling.code != "round-over":
            yield Violation(name="frozen", detail="a move counted after the end of the round")
        if ruling.legal:
            yield from self._violations(self.move_faults(rules, before, move, ruling.position))
        elif ruling.position != before:
            yield Violation(name="refusal-changes-nothing", detail=f"the refusal {ruling.code} changed the position")
        for start, renamed, end in self.renamings(before, move, ruling.position) if _is_built_in(rules) else ():
            if self.game.judge(rules, start, renamed) != replace(ruling, position=end):
                yield Violation(name="symmetry", detail="under other names, the move gets another ruling")

    def _violations(self, faults: Mapping[str, object]) -> Iterator[Violation]:
        return (Violation(name=name, detail=self.statements[name]) for name, fails in faults.items() if fails)

    def _legal_is_accepted(self, rules: R, position: P, seat: int) -> Iterator[Violation]:
        listed, rng = self.game.legal_moves(rules, position, seat), Random(0)
        for move in dict.fromkeys([*listed, *self.candidates(position, seat)]):
            tried = self.game.shuffled(rules, position, move, rng)
            try:
                ruling = self.game.judge(rules, position, tried)
            except Exception as error:  # A policy is the user's own code, and may raise anything.
                yield raised(error, tried)
                continue
            if (times := listed.count(move)) != ruling.legal:
                detail = f"the last move is {'accepted' if ruling.legal else 'refused'}, and listed {times} times"
                yield Violation(name="legal-is-accepted", detail=detail, moves=(tried,))


def _is_built_in(rules: RuleSet) -> bool:
    return all(type(getattr(rules, option.name)) in option.kinds for option in options_of(type(rules)))
