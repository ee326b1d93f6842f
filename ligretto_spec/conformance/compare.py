"""How the parts of an answer other than a position differ from the oracle's, and any difference in words."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import AnyGame
from ligretto_spec.protocol.writing import write_ruling
from ligretto_spec.spec.core.errors import quoted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.conformance import Limits
from ligretto_spec.support.contents import PLAYERS as PLAYERS
from ligretto_spec.support.contents import Contents, Difference
from ligretto_spec.support.drawing import ruling_words, winner_words
from ligretto_spec.support.places import Place, Places
from ligretto_spec.support.questions import AnyStep, Question
from ligretto_spec.support.view import view_of

from . import matches
from .clients.replies import Reply

ANSWER = Place("answer")
WINNERS = Place("winners")
NOT_SHUFFLED = Difference(Place("shuffle"), "a new order", "nearly the old order")
_SHUFFLE_KEYS = ("hand", "hands", "dice")
_YES_AND_NO = {"fits": ("no", "yes"), "stuck": ("not stuck", "stuck")}
_MOST_CARDS_SHOWN = 8


def trouble(reply: Reply) -> Difference:
    """The difference of a reply that is not an answer."""
    return Difference(ANSWER, "the protocol's form" if reply.trouble == "malformed" else "an answer", reply.what)


def right_values(game: AnyGame, rules: RuleSet, question: Question) -> Contents:
    """The oracle's answer to `fits`, `stuck`, `score` or `winners`."""
    if question.op == "fits":
        return {Place("fits"): not game.wire.misfit(rules, question.card, question.top)}
    if question.op == "stuck" and game.is_stuck:
        return {Place("stuck"): game.is_stuck(rules, question.position)}
    if question.op == "score" and game.scores:
        return {Place("scores"): tuple(game.scores(rules, question.position))}
    if game.winners:
        return {WINNERS: tuple(game.winners(rules, question.rounds))}
    assert game.outcome
    values = game.outcome(rules, question.position)
    return {Place(key): tuple(value) if isinstance(value, list) else value for key, value in values.items()}


def of_values(rules: RuleSet, limits: Limits, question: Question, expected: Contents, reply: Reply) -> list[Difference]:
    """How such an answer is wrong. A program that lacks ties may name any one of equal leaders."""
    got = reply.contents
    leaders = "ties" in limits.lacks and question.rounds and matches.tied_leaders(rules, question.rounds)
    if leaders and got[WINNERS] in (leaders, *((seat,) for seat in leaders)):
        return []
    return [Difference(place, right, got.get(place)) for place, right in expected.items() if got.get(place) != right]


def of_rulings(steps: Sequence[AnyStep], given: Sequence[Data], *, exact: bool) -> Iterator[Difference]:
    """How the rulings that a program sent are wrong. Unless `exact`, the last one's reason is not compared."""
    for number, (step, got) in enumerate(zip(steps, given, strict=True), start=1):
        compared = got if exact or number < len(steps) else {"legal": got.get("legal", step.ruling.legal)}
        if not _agrees(step.ruling, compared):
            right = write_ruling(step.ruling)
            words = ruling_words(right) + ("" if right["legal"] else f", rule {right['rule']}")
            yield Difference(Place("ruling" if len(steps) == 1 else f"ruling {number}"), words, quoted(got, 100))


def _agrees(ruling: Ruling[Any], given: object) -> bool:
    if not isinstance(given, dict) or given.get("legal", ruling.legal) is not ruling.legal:
        return False
    if not ruling.legal:
        return given.get("code", ruling.code) == ruling.code and given.get("rule", ruling.rule) == ruling.rule
    plays = given.get("plays")
    return not (plays and ruling.plays) or (len(plays) == len(ruling.plays) and all(map(_agrees, ruling.plays, plays)))


def move_key(game: AnyGame, move: object) -> Hashable:
    """Equal for moves that `legal` may list as one: with any shuffle, and with their cards in any order."""
    items = game.wire.write_move(move).items()
    return tuple(
        (key, tuple(sorted(each)) if isinstance(each, list) else each)
        for key, each in items
        if key not in (*_SHUFFLE_KEYS, "plays")
    )


def of_lists(game: AnyGame, extra: Sequence[AnyStep], missing: Sequence[AnyStep]) -> list[Difference]:
    """The moves that an answer to `legal` lists wrongly, and those that it leaves out."""
    describe = view_of(game).describe
    wrong = [Difference(Place(f'"{describe(step.move)}"'), "not listed", "listed") for step in extra]
    return wrong + [Difference(Place(f'"{describe(step.move)}"'), "listed", "not listed") for step in missing]


def in_words(places: Places[Any], difference: Difference) -> tuple[str, str, str]:
    """The place, what was expected there, and what came."""
    place, right, got = difference.place, difference.expected, difference.got
    if place.name in places.groups and isinstance(right, tuple) and isinstance(got, tuple):
        if place.name in places.unordered:
            right, got = (
                tuple((Counter(these) - Counter(those)).elements()) for these, those in ((right, got), (got, right))
            )
        return str(place), _group_words(right, got), _group_words(got, right)
    return str(place), _words(place, right, got), _words(place, got, right)


def _words(place: Place, value: object, other: object) -> str:
    if isinstance(value, bool):
        return _YES_AND_NO.get(place.name, ("false", "true"))[value]
    if isinstance(value, Mapping):
        return " ".join(f"{key}{item}" for key, item in value.items())
    if not isinstance(value, tuple):
        return "none" if value is None else str(value)
    if place == WINNERS:
        return winner_words(value)
    if value and all(isinstance(item, int | float) for item in value):
        return ", ".join(map(str, value))
    return _pile_words(value, other if isinstance(other, tuple) else ()) or "empty"


def _group_words(piles: tuple[Any, ...], others: tuple[Any, ...]) -> str:
    def closest(pile: tuple[Any, ...]) -> tuple[Any, ...]:
        return max(others, key=lambda other: _common(pile, other) if other != pile else -1, default=())

    shown = [f"[{_pile_words(pile, closest(pile), whole=2)}]" for pile in piles[:_MOST_CARDS_SHOWN]]
    return " ".join(shown + (["..."] if len(piles) > len(shown) else [])) or "that pile is not there"


def _pile_words(pile: tuple[Any, ...], other: tuple[Any, ...], whole: int = 6) -> str:
    """A pile, bottom first. Of a long one, the stretch in which it differs from the other."""
    names = ["-" if card is None else " ".join(card) if isinstance(card, tuple) else str(card) for card in pile]
    if len(pile) <= whole:
        return " ".join(names)
    start = min(len(pile) - 2, max(0, _common(pile, other) - 1))
    end = max(start + 2, len(pile) - max(0, _common(pile[::-1], other[::-1]) - 1))
    middle = names[start:end]
    if len(middle) > _MOST_CARDS_SHOWN:
        middle[3:-4] = [f"({len(middle) - 7})"]
    below, above = ([f"({count})"] if count else [] for count in (start, len(pile) - end))
    return " ".join([*below, *middle, *above])


def _common(these: Sequence[object], those: Sequence[object]) -> int:
    pairs = zip(these, those, strict=False)
    return next((index for index, (this, that) in enumerate(pairs) if this != that), min(len(these), len(those)))
