"""What a program may be asked, and the hints that go with it."""

from collections.abc import Iterator

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.ligretto import refusals
from ligretto_spec.spec.ligretto.policies.misplay import Fine, TakeBack, UnderStack
from ligretto_spec.spec.ligretto.policies.stalemate import EndRound, Reshuffle, RotateHand, RotateStack
from ligretto_spec.spec.ligretto.position import Position, with_hand
from ligretto_spec.spec.ligretto.referee import judge
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.spec.ligretto.stalemate import is_stuck
from ligretto_spec.support.conformance import Trial

from ..game import GAME
from .draft import face, keeps_gaps, outlasts_a_stack

_HAND_MOVES = ("flip", "recycle", "stalemate")
_MISPLAYS = frozenset(refusal.code for refusal in refusals.MISPLAYS)
_DECIDING_A_STALEMATE = _MISPLAYS | {"not-from-stack", "wrong-source", "build-colour", "build-number"}


def is_possible(rules: Rules, position: Data) -> bool:
    """Whether the rules could lead to this position, as far as a look at each seat tells."""
    if position.get("singles") and isinstance(rules.stalemate, Reshuffle | EndRound | RotateHand | RotateStack):
        return False
    for seat, player in enumerate(position["players"]):
        stack, is_caller = len(player["stack"]), position.get("caller") == seat
        if (
            (stack and is_caller)
            or (stack and not keeps_gaps(rules) and [] in player["row"])
            or (not stack and not is_caller and not outlasts_a_stack(rules))
            or (stack > rules.layout.stack and isinstance(rules.misplay, TakeBack | Fine))
            or (player.get("fines") and isinstance(rules.misplay, TakeBack | UnderStack))
        ):
            return False
    return True


def stages(rules: Rules, request: Data) -> Iterator[tuple[Data, Data]]:
    """Each move, with the position just before it."""
    data, position = request["position"], None
    for index, move in enumerate(request["moves"], start=1):
        yield data, move
        if index < len(request["moves"]):
            before = position or GAME.wire.read_position(rules, data)
            position = judge(rules, before, GAME.wire.read_move(rules, move)).position
            data = GAME.wire.write_position(position)


def plays_in(move: Data) -> list[Data]:
    """The cards that a move sends to the centre."""
    return [move] if move["do"] == "play" else list(move.get("plays", ()))


def whereabouts(position: Data, seat: int, card: str) -> Data:
    """The hints that say where a card lies; none for one in the centre."""
    player = position["players"][seat]
    for slot, pile in enumerate(player["row"]):
        if card in pile:
            return {"from": "row", "from_slot": slot}
    return next(({"from": name} for name in ("stack", "discard", "hand") if card in player[name]), {})


def pile_index(position: Data, onto: str | None) -> int | None:
    """The index of the pile that a play names, or of the pile that it would open."""
    if onto is None:
        return len(position["centre"])
    return next((index for index, pile in enumerate(position["centre"]) if onto in pile), None)


def hinted(rules: Rules, request: Data) -> Data:
    """The request with `from`, `from_slot` and `pile` in its plays and builds."""

    def hint(position: Data, move: Data) -> Data:
        if "plays" in move:
            return {**move, "plays": [hint(position, play) for play in move["plays"]]}
        if "card" not in move:
            return move
        index = pile_index(position, move["onto"]) if "onto" in move else None
        return move | whereabouts(position, move["player"], move["card"]) | ({} if index is None else {"pile": index})

    if request["op"] != "play":
        return request
    return {**request, "moves": [hint(position, move) for position, move in stages(rules, request)]}


def shuffles(rules: Rules, move: Data) -> bool:
    """Whether a move, if legal, leaves cards in an order that the program chooses."""
    return (move["do"], True) in (("recycle", rules.recycle.shuffles), ("stalemate", rules.stalemate.shuffles))


def unfair(trial: Trial[Rules]) -> str | None:
    """Why this program cannot be asked this question."""
    request, hello = trial.request, trial.hello
    if "position" not in request:
        return None
    position: Data = request["position"]
    after: Data = trial.expected.get("position", position)
    if hello.piles is not None and len(after["centre"]) > hello.piles:
        return _too_many_piles(trial)
    if hello.lacks >= _MISPLAYS and any(len(each["stack"]) > trial.rules.layout.stack for each in position["players"]):
        return "the program has no misplays"
    if position["over"] and "caller" not in position and not hello.has("stalemate"):
        return 'the program has no move "stalemate"'
    if request["op"] == "legal" and "owners" in hello.lacks:
        return 'the program lacks "owners"'
    if request["op"] != "play":
        return None if request["op"] == "score" else _unfair_survey(trial, position, request["op"] == "stuck")
    last = len(request["moves"]) - 1
    reasons = (
        _unfair_move(trial, *stage, index, index == last) for index, stage in enumerate(stages(trial.rules, request))
    )
    return next(filter(None, reasons), None)


def _too_many_piles(trial: Trial[Rules]) -> str:
    return f"the program holds only {trial.hello.piles} piles"


def _unfair_survey(trial: Trial[Rules], position: Data, of_stalemate: bool) -> str | None:
    """For a question that turns on all the moves that there are."""
    hello = trial.hello
    if hello.piles is not None and hello.piles <= len(position["centre"]) < 4 * len(position["players"]):
        return _too_many_piles(trial)
    if of_stalemate and (lacked := sorted(hello.lacks & _DECIDING_A_STALEMATE)):
        return f'the program lacks "{lacked[0]}"'
    if of_stalemate and "hand-order" in hello.lacks and _order_matters(trial.rules, position):
        return 'the program lacks "hand-order"'
    return None


def _order_matters(rules: Rules, data: Data) -> bool:
    """Whether being stuck depends on which cards flipping shows."""
    position = GAME.wire.read_position(rules, data)
    players, centre = position.players, position.centre
    none_shown = tuple(with_hand(player, (), player.discard[-1:]) for player in players)
    all_shown = Position(players=players, centre=centre, singles=True)
    return is_stuck(rules, all_shown) != is_stuck(rules, Position(players=none_shown, centre=centre))


def _unfair_move(trial: Trial[Rules], position: Data, move: Data, index: int, is_last: bool) -> str | None:
    rules, lacks, ruling = trial.rules, trial.hello.lacks, trial.expected["rulings"][index]
    if move.get("slot", 0) < 0 or (not trial.wary and not shuffles(rules, move) and move.keys() & {"hand", "hands"}):
        return "no table would make such a move"
    if not is_last and shuffles(rules, move):
        return "a program shuffles for itself, so nothing can follow"
    if not is_last and move["do"] in _HAND_MOVES and "hand-order" in lacks:
        return 'the program lacks "hand-order"'
    if not is_last and "collision.too-late" in ruling["steps"] and ruling["legal"] and "owners" in lacks:
        return 'the program lacks "owners"'
    if move["do"] == "stalemate" or (move["do"] in _HAND_MOVES and rules.flip.waits()):
        return _unfair_survey(trial, position, move["do"] == "stalemate")
    if move["do"] == "race" and _is_moot(position, move, ruling):
        return "the rules leave room for two readings of it"
    if move["do"] == "race" and "finished-piles" in lacks and "centre.complete" in ruling["steps"]:
        return 'the program lacks "finished-piles"'
    for each in [*plays_in(move), *([move] if move["do"] == "build" else ())]:
        if not whereabouts(position, each["player"], each["card"]):
            return "no hint can say where the card lies"
        if each.get("onto") and (reason := _unfair_pile(trial, position, each["onto"])):
            return reason
    return None


def _unfair_pile(trial: Trial[Rules], position: Data, onto: str) -> str | None:
    lacks, index = trial.hello.lacks, pile_index(position, onto)
    if index is None:
        alike = any(face(card) == face(onto) for pile in position["centre"] for card in pile)
        return 'the program lacks "owners"' if alike and "owners" in lacks else None
    finished = len(position["centre"][index]) == trial.rules.deck.ranks
    return 'the program lacks "finished-piles"' if finished and "finished-piles" in lacks else None


def _is_moot(position: Data, race: Data, ruling: Data) -> bool:
    """Whether a race turns on a ruling that a careful reader could make otherwise: no bug is shown by those."""
    tops = {None, *(pile[-1] for pile in position["centre"])}
    cards = [play["card"] for play in race["plays"]]
    for play, result in zip(race["plays"], ruling.get("plays", ()), strict=False):
        barred = result.get("code") in ("round-over", "not-available", "not-from-stack")
        if pile_index(position, play["onto"]) is None or (
            cards.count(play["card"]) > 1 and (barred or play["onto"] not in tops)
        ):
            return True
    return not cards
