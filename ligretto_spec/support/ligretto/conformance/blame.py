"""Which rule a wrong answer breaks. The question has been shrunk, so whatever is special about it matters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card
from ligretto_spec.spec.ligretto.policies.building import BuildDown
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Difference, Trial

from .compare import normal
from .draft import face, owner
from .fairness import pile_index, stages, whereabouts

_ONE_BOX = 4
_ON_A_TOP = ("build.colour", "build.descending")


@dataclass(frozen=True, kw_only=True)
class _Case:
    """The last move of a failed question."""

    rules: Rules
    before: Data
    move: Data
    ruling: Data
    expected: Data
    got: Data
    parts: set[str]
    """What is wrong, without the seat: `centre`, `row`, `over`."""

    def only(self, *parts: str) -> bool:
        return bool(self.parts) and self.parts <= set(parts)

    @property
    def landed(self) -> bool:
        """Whether the program put the card in the centre."""
        before, got = _faces(self.before), _faces(self.got)
        left_its_seat = not whereabouts(self.got, self.move["player"], self.move["card"])
        return got.total() > before.total() or (got != before and left_its_seat)


def _faces(position: Data) -> Counter[str]:
    return Counter(face(card) for pile in position["centre"] for card in pile)


def suspects(trial: Trial[Rules], got: Data | None, wrong: Sequence[Difference]) -> list[str]:
    """The rule to blame; then the other rules that took part, and could be the cause."""
    *_, (before, move) = stages(trial.rules, trial.request)
    if got is not None and len(got["players"]) != len(before["players"]):
        return ["deck.players"]
    parts = {each.part.split()[-1] for each in wrong if not each.part.startswith(("ruling", "answer"))}
    ruling, expected = trial.expected["rulings"][-1], trial.expected["position"]
    refused = got is None or (not parts and ruling["legal"])
    case = _Case(
        rules=trial.rules,
        before=before,
        move=move,
        ruling=ruling,
        expected=expected,
        got=before if refused or got is None else normal(got),
        parts=parts,
    )
    earlier = [step for each in trial.expected["rulings"][:-1] for step in each["steps"]]
    return list(dict.fromkeys([*_of_the_table(case), *_of_the_move(case), *earlier]))


def _of_the_table(case: _Case) -> Iterator[str]:
    """Faults that any move would show."""
    if all(
        len(got["row"]) != len(right["row"])
        for got, right in zip(case.got["players"], case.before["players"], strict=True)
    ):
        yield "setup.row"
    if "centre" in case.parts:
        finished = [tuple(map(face, pile)) for pile in case.expected["centre"] if len(pile) == case.rules.deck.ranks]
        kept = [tuple(map(face, pile)) for pile in case.got["centre"]]
        if Counter(finished) - Counter(kept) and _faces(case.got).total() < _faces(case.before).total():
            yield "centre.complete"
        elif _faces(case.got) == _faces(case.expected) and _cards(case.got) != _cards(case.expected):
            yield from ["deck.cards"] * (case.move["do"] != "race")
    if len(case.before["players"]) > _ONE_BOX and len(case.before["centre"]) <= 2 * _ONE_BOX:
        yield from ["deck.players"] * (case.move["do"] not in ("stalemate", "race"))


def _cards(position: Data) -> list[str]:
    return sorted(card for pile in position["centre"] for card in pile)


def _of_the_move(case: _Case) -> list[str]:
    steps, do = case.ruling["steps"], case.move["do"]
    if case.before["over"]:
        return ["end.frozen"]
    if case.only("over", "caller") and do != "stalemate" and (case.ruling["legal"] or "misplay.penalty" in steps):
        return ["end.call", *["row.refill"] * (do == "build")]
    if case.only("singles"):
        return ["stalemate.remedy"]
    if do == "race":
        frozen = any(play.get("code") == "round-over" for play in case.ruling.get("plays", ()))
        return [*["end.frozen"] * frozen, *steps]
    if not case.ruling["legal"]:
        return _of_a_refusal(case)
    blame = {"play": _of_a_play, "build": _of_a_build, "flip": _of_a_flip, "stalemate": _of_a_remedy}.get(do)
    return blame(case) if blame else list(steps)


def _of_a_refusal(case: _Case) -> list[str]:
    rule, *then = case.ruling["steps"]
    if case.move["do"] == "build":
        return _of_a_wrong_build(case, rule)
    if rule == "play.sources" and whereabouts(case.before, case.move["player"], case.move["card"]).get("from") == "row":
        return ["row.top-only", rule]
    if rule == "collision.too-late" and case.landed and len(case.before["centre"]) > 1:
        return [rule, "centre.shared"]
    if case.move["do"] != "play" or not case.parts or case.landed or not then:
        return [rule]
    # A misplay also goes unpunished where the program does not think that the card is in play.
    where = whereabouts(case.before, case.move["player"], case.move["card"])
    return [*then, rule, *(each for each, present in _sources(case, where).items() if present)]


def _of_a_wrong_build(case: _Case, rule: str) -> list[str]:
    if not case.parts:
        # Only the code is wrong, which a fault in any earlier test of a build can cause.
        return [rule, "build.run", "build.sources", "build.colour"]
    seat, slot = case.move["player"], case.move["slot"]
    before, after = ([*chain(*each["players"][seat]["row"][slot:][:1])] for each in (case.before, case.got))
    if case.move["card"] not in after:
        return ["build.no-penalty"]
    # On a pile of several, the program may be testing another card than the top, for colour and for number alike.
    return [rule, *_ON_A_TOP] if len(before) > 1 and rule in _ON_A_TOP else [rule]


def _sources(case: _Case, where: Data) -> dict[str, bool]:
    """Whether the place of the card is special, for each rule that could make it so."""
    return {
        "play.from-stack": where["from"] == "stack",
        "play.sources": where["from"] == "discard" or bool(where.get("from_slot")),
        "row.top-only": any(len(each) > 1 for each in case.before["players"][case.move["player"]]["row"]),
    }


def _of_a_play(case: _Case) -> list[str]:
    seat, card, steps = case.move["player"], case.move["card"], case.ruling["steps"]
    where = whereabouts(case.before, seat, card)
    if not case.landed:
        return _of_a_card_refused(case, where) if whereabouts(case.got, seat, card) else ["deck.cards"]
    if whereabouts(case.got, seat, card):
        return ["deck.cards"]
    if "centre" in case.parts:
        if "collision.too-late" in steps:
            return ["collision.too-late"]
        return ["centre.shared" if case.move["onto"] else "centre.opens-with-one"]
    if case.parts & {"stack", "row"}:
        if where["from"] == "row" and len(case.before["players"][seat]["row"][where["from_slot"]]) > 1:
            return ["row.top-only", "row.refill"]
        return ["row.refill"] if where["from"] == "row" or "row" in case.parts else ["deck.cards", "row.refill"]
    if "fines" in case.parts:
        return ["misplay.penalty"]
    return ["play.sources", "hand.flip", "hand.recycle"] if _is_whole(case, seat) else ["deck.cards"]


def _is_whole(case: _Case, seat: int) -> bool:
    pools = (each["players"][seat] for each in (case.got, case.expected))
    ours, theirs = (sorted(player["hand"] + player["discard"]) for player in pools)
    return ours == theirs


def _of_a_card_refused(case: _Case, where: Data) -> list[str]:
    seat, onto = case.move["player"], case.move["onto"]
    pile = case.before["centre"][index] if onto and (index := pile_index(case.before, onto)) is not None else []
    features = {
        "collision.too-late": bool(pile) and pile[-1] != onto,
        **_sources(case, where),
        "centre.opens-with-one": onto is None,
        "centre.complete": Card(case.move["card"]) not in case.rules.deck.after and case.rules.deck.ranks > 2,
        "centre.shared": any(owner(card) != seat for card in pile) or len(case.before["centre"]) > 1,
        "end.call": any(not player["stack"] for player in case.before["players"]),
        "play.no-turns": seat != 0,
        "deck.order": case.rules.deck.order == "down",
        "centre.ascending": len(pile) > 1,
    }
    # With nothing special left, it is the player's own pile that matters, unless numbers fail elsewhere too.
    special = [rule for rule, present in features.items() if present] or ["centre.shared"]
    twins = ["centre.shared"] * (len(case.before["centre"]) > 1)
    # A list of legal moves shrinks less far than a move, so any of its features may be the one.
    return [*(special[:1] if case.parts else special), *twins, "centre.ascending"]


def _of_a_flip(case: _Case) -> list[str]:
    steps, seat = case.ruling["steps"], case.move["player"]
    player, emptied = case.got["players"][seat], not case.expected["players"][seat]["hand"]
    if emptied and player["hand"] and not player["discard"] and player != case.before["players"][seat]:
        return ["hand.recycle"]
    return list(reversed(steps))


def _of_a_remedy(case: _Case) -> list[str]:
    if "stalemate.dead" in case.ruling["steps"] or (case.got["over"] and not case.expected["over"]):
        return ["stalemate.dead", "stalemate.remedy", "stalemate.when", "stalemate.building"]
    return ["stalemate.remedy", "stalemate.when", "stalemate.building"]


def _of_a_build(case: _Case) -> list[str]:
    seat, card, steps = case.move["player"], case.move["card"], case.ruling["steps"]
    row = case.got["players"][seat]["row"]
    if "build.run" in steps:
        return ["build.run", "build.allowed", "build.gap", "row.refill", "build.sources", "build.colour"]
    if any(card in pile for pile in row[case.move["slot"] :][:1]):
        doubled = (
            sum(
                card in pile
                for pile in (*row, case.got["players"][seat]["stack"], case.got["players"][seat]["discard"])
            )
            > 1
        )
        return (
            ["deck.cards"] if doubled else ["row.refill" if case.parts & {"stack"} else "build.allowed", "row.refill"]
        )
    return _of_a_build_refused(case)


def _of_a_build_refused(case: _Case) -> list[str]:
    seat, card, number = case.move["player"], case.move["card"], case.rules.deck.number
    pile, source = case.before["players"][seat]["row"][case.move["slot"]], whereabouts(case.before, seat, card)["from"]
    features = {
        "build.gap": not pile,
        "build.sources": source != "discard" and "discard" in case.rules.building.draws_on(),
        "build.descending": 0 < len(pile) < 3 and (number[card] == 1 or number[pile[0]] - number[card] > 1),
        "build.colour": bool(pile) and not BuildDown().contrasts(Card(card), Card(pile[-1])),
        "build.allowed": True,
    }
    return [*(rule for rule, present in features.items() if present), "build.colour", "build.descending"]


def of_another_op(trial: Trial[Rules]) -> list[str] | None:
    """The rule behind a wrong `fits`, `stuck` or `deal`, where the question tells more than its op."""
    request, deck = trial.request, trial.rules.deck
    if request["op"] == "fits" and trial.expected["fits"]:
        if request["top"] is None:
            return ["centre.opens-with-one", "deck.order"]
        last = Card(request["card"]) not in deck.after and deck.ranks > 2
        return [*["centre.complete"] * last, *["deck.order"] * (deck.order == "down"), "centre.ascending"]
    if request["op"] == "fits" and trial.expected["code"] == "wrong-number":
        return ["centre.ascending", "deck.order"]
    if request["op"] == "deal" and request["players"] > 2:
        return ["deck.players"]
    if request["op"] == "stuck" and request["position"]["over"]:
        return ["stalemate.when", "end.frozen"]
    return None
