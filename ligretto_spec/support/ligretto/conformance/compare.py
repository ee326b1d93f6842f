"""How a program's position differs from the right one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, Owned
from ligretto_spec.spec.core.errors import InvalidInput, counted, quoted
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Difference, Trial, differing

from .draft import face
from .fairness import shuffles, stages

_ENOUGH_TO_TELL_A_SHUFFLE = 10


@lru_cache(maxsize=8192)
def _name(text: str) -> str:
    """A card in the form that we write; anything else in quotes."""
    try:
        return str(Owned(text) if "@" in text else Card(text))
    except InvalidInput:
        return quoted(text, 20)


def _names(cards: Iterable[str]) -> list[str]:
    return [_name(card[:30]) for card in cards]


def normal(position: Data) -> Data:
    """A program's position, with its cards as we write them and without empty centre piles."""
    players = [
        {**player, "row": [_names(pile) for pile in player["row"]]}
        | {name: _names(player[name]) for name in ("stack", "hand", "discard")}
        for player in position["players"]
    ]
    return {**position, "players": players, "centre": [_names(pile) for pile in position["centre"] if pile]}


def differences(trial: Trial[Rules], got: Data) -> list[Difference]:
    """The state of the round first, then the centre, then each seat."""
    expected = trial.expected["position"]
    if got == expected:
        return []
    got = normal(got)
    if len(got["players"]) != len(expected["players"]):
        return differing({"players": len(expected["players"])}, {"players": len(got["players"])})
    wrong = _of_centre(trial, expected["centre"], got["centre"])
    shuffled = _shuffled_seats(trial)
    for seat, (right, player) in enumerate(zip(expected["players"], got["players"], strict=True)):
        parts = _parts(trial, seat, player, seat in shuffled)
        wrong += differing(_parts(trial, seat, {"fines": 0, **right}, seat in shuffled), parts)
        if trial.wary and seat in shuffled and _is_in_order(trial, seat, player):
            wrong.append(Difference(part=f"seat {seat} hand", expected="shuffled", got="in order"))
    state = {key: got[key] for key in ("over", "caller", "singles") if got.get(key) is not None}
    return differing({"singles": False, **expected}, state) + wrong


def _of_centre(trial: Trial[Rules], expected: list[list[str]], got: list[list[str]]) -> list[Difference]:
    lacks = trial.hello.lacks

    def compared(centre: list[list[str]]) -> Counter[tuple[str, ...]]:
        piles = (pile for pile in centre if "finished-piles" not in lacks or len(pile) != trial.rules.deck.ranks)
        return Counter(tuple(map(face, pile) if "owners" in lacks else pile) for pile in piles)

    ours, theirs = compared(expected), compared(got)
    if ours == theirs:
        return []
    right, wrong = (_piles_words((these - those).elements()) for these, those in ((ours, theirs), (theirs, ours)))
    if right == wrong:
        right, wrong = (" ".join(min(these - those)) for these, those in ((ours, theirs), (theirs, ours)))
    return [Difference(part="centre", expected=right, got=wrong)]


def _piles_words(piles: Iterable[tuple[str, ...]]) -> str:
    tops = [" ".join([f"({len(pile) - 2})"] * (len(pile) > 2) + list(pile[-2:])) for pile in sorted(piles)]
    return " ".join(f"[{top}]" for top in tops[:4]) + " ..." * (len(tops) > 4) or "no such pile"


def _shuffled_seats(trial: Trial[Rules]) -> list[int]:
    move, ruling = trial.request["moves"][-1], trial.expected["rulings"][-1]
    if not (shuffles(trial.rules, move) and ruling["legal"]) or trial.expected["position"]["over"]:
        return []
    return [move["player"]] if "player" in move else list(range(len(trial.request["position"]["players"])))


def _parts(trial: Trial[Rules], seat: int, player: Data, shuffled: bool) -> dict[str, object]:
    parts: dict[str, object] = {"stack": player["stack"], "row": ["+".join(pile) or "--" for pile in player["row"]]}
    if "hand-order" in trial.hello.lacks or shuffled:
        parts["hand and discard"] = sorted(player["hand"] + player["discard"])
    if "hand-order" not in trial.hello.lacks:
        parts |= {
            name: counted(len(player[name]), "card") if shuffled else player[name] for name in ("hand", "discard")
        }
    if "fines" in player or trial.wary:
        parts["fines"] = player.get("fines", 0)
    return {f"seat {seat} {name}": value for name, value in parts.items()}


def _is_in_order(trial: Trial[Rules], seat: int, player: Data) -> bool:
    """Whether most cards still lie beside their old neighbours, as after a shuffle they would not."""
    *_, (before, _) = stages(trial.rules, trial.request)
    old, new = (
        {frozenset(pair) for name in ("hand", "discard") for pair in pairwise(cards[name])}
        for cards in (before["players"][seat], player)
    )
    telling = len(new) >= _ENOUGH_TO_TELL_A_SHUFFLE and "hand-order" not in trial.hello.lacks
    return telling and len(old & new) > 0.7 * len(new)


def deal_faults(rules: Rules, players: int, got: Data) -> list[Difference]:
    """How a deal has the wrong shape. Of each sort of fault, the first."""
    got = normal(got)
    faults: dict[str, Difference] = {}
    for fault in _deal_faults(rules, players, got):
        if fault.expected != fault.got:
            faults.setdefault(fault.rule, fault)
    return list(faults.values())


def _deal_faults(rules: Rules, players: int, got: Data) -> Iterator[Difference]:
    yield Difference(part="players", expected=str(players), got=str(len(got["players"])), rule="deck.players")
    for seat, player in enumerate(got["players"]):
        held = Counter(
            card for pile in (player["stack"], *player["row"], player["hand"], player["discard"]) for card in pile
        )
        held.update(face(card) for pile in got["centre"] for card in pile if card.endswith(f"@{seat}"))
        deck = Counter(map(str, rules.deck.cards))
        wrong = [
            f"{word} {' '.join(list(cards)[:4])}"
            for word, cards in (("no", deck - held), ("an extra", held - deck))
            if cards
        ]
        whole = "each card once"
        yield Difference(part=f"seat {seat} deck", expected=whole, got=", ".join(wrong) or whole, rule="deck.cards")
    for seat, player in enumerate(got["players"]):
        slots = counted(len(player["row"]), "slot") + ", not of one card each" * any(
            len(pile) != 1 for pile in player["row"]
        )
        facts = (
            ("stack", counted(rules.layout.stack, "card"), counted(len(player["stack"]), "card"), "setup.stack"),
            ("row", counted(rules.layout.slots(players), "slot"), slots, "setup.row"),
            ("discard", "0 cards", counted(len(player["discard"]), "card"), "setup.hand"),
            ("fines", "0", str(player.get("fines", 0)), "setup.hand"),
        )
        yield from (
            Difference(part=f"seat {seat} {part}", expected=right, got=was, rule=rule)
            for part, right, was, rule in facts
        )
    yield Difference(part="centre", expected="0 piles", got=counted(len(got["centre"]), "pile"), rule="setup.hand")
    yield Difference(part="over", expected="false", got=quoted(got["over"]), rule="setup.hand")
