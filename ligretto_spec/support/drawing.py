"""A question and its answer, drawn: the cards that matter, and the rest as counts."""

import json
from collections.abc import Iterator, Sequence

from ligretto_spec.protocol import registry
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.oracle import position_of
from ligretto_spec.protocol.values import read_moves, read_position
from ligretto_spec.render import focus
from ligretto_spec.render.scene import Scene
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.core.rule_set import RuleSet
from ligretto_spec.spec.core.win import totals
from ligretto_spec.support.view import view_of

_MOST_ROUNDS_SHOWN = 8


def scenes(
    rules: RuleSet, request: Data, answer: Data, *, all_seats: bool = False
) -> tuple[Scene | None, Scene | None]:
    """The table before and after, where the question and the oracle's answer have one."""
    game = registry.game_of(rules)
    after = view_of(game).scene(rules, read_position(game, rules, answer["position"])) if "position" in answer else None
    if "position" not in request and "sketch" not in request:
        return None, after
    position, moves = position_of(game, rules, request), request.get("moves", [])
    before = view_of(game).scene(rules, position)
    movers = {seat for seat in values_under([request.get("player"), moves], "player") if isinstance(seat, int)}
    if request["op"] == "stuck" or any(move["do"] == "stalemate" for move in moves):
        before, movers = focus.with_cards(before, set(view_of(game).telling(rules, position))), set()
    written = [game.wire.write_move(move) for move in read_moves(game, rules, moves)]
    named = {card for key in ("card", "cards", "onto") for card in values_under(written, key) if isinstance(card, str)}
    before = focus.with_cards(before, named, movers)
    kept = () if all_seats else movers
    if after:
        before, after = focus.with_changes(before, after), focus.with_changes(after, before)
        after = focus.only_seats(after, kept)
    return focus.only_seats(before, kept), after


def values_under(data: object, key: str, inside: bool = False) -> Iterator[object]:
    """Whatever stands under a key, at any depth; of a list, its items."""
    if isinstance(data, dict):
        for name, value in data.items():
            yield from values_under(value, key, name == key)
    elif isinstance(data, list):
        for item in data:
            yield from values_under(item, key, inside)
    elif inside:
        yield data


def question_words(rules: RuleSet, request: Data) -> list[tuple[str, str]]:
    """What is asked, as labelled lines."""
    game = registry.game_of(rules)
    match request["op"]:
        case "play":
            return [("move", view_of(game).describe(move)) for move in read_moves(game, rules, request["moves"])]
        case "fits":
            where = f"go on {request['top']}" if request["top"] else "start a pile"
            return [("question", f"can {request['card']} {where}?")]
        case "deal":
            question = f"how is a round dealt for {request['players']} players?"
            return [*_sheet(request.get("rounds") or []), ("question", question)]
        case "legal":
            return [("question", f"what may seat {request['player']} do?")]
        case "view":
            return [("question", f"what may seat {request['player']} see?")]
        case "score":
            counts = [_count(seat, count) for seat, count in enumerate(request.get("counts", ()))]
            return [*(("counts", count) for count in counts), ("question", "what does each seat score?")]
        case "winners":
            return [*_sheet(request.get("rounds", [])), ("question", "who has won?")]
    return [("question", "is the table stuck?" if request["op"] == "stuck" else "who is there?")]


def _count(seat: int, count: Data) -> str:
    shown = (key if value is True else f"{key} {value}" for key, value in count.items() if value or key == "stack")
    return f"seat {seat}: {', '.join(shown) or 'nothing'}"


def _sheet(rounds: Sequence[Sequence[int]]) -> list[tuple[str, str]]:
    lines = [(f"round {number}", _numbers(scores)) for number, scores in enumerate(rounds, start=1)]
    if len(lines) > _MOST_ROUNDS_SHOWN:
        lines[2:-1] = [("...", counted(len(lines) - 3, "more round"))]
    if len(rounds) > 1:
        lines.append(("totals", _numbers(totals(rounds))))
    return lines


def _numbers(numbers: Sequence[object]) -> str:
    return ", ".join(map(str, numbers))


def answer_words(rules: RuleSet, answer: Data) -> str:
    """The oracle's answer in a few words, without its position."""
    game = registry.game_of(rules)
    if "error" in answer:
        return f"an error: {answer['error']['message']}"
    if "rulings" in answer:
        return "; ".join(map(ruling_words, answer["rulings"])) or "no moves"
    if "fits" in answer:
        return "yes" if answer["fits"] else f"no ({answer['code']})"
    if "view" in answer:
        return json.dumps(answer["view"])
    if "stuck" in answer:
        return "stuck" if answer["stuck"] else "not stuck"
    if "scores" in answer:
        return _numbers(answer["scores"])
    if "moves" in answer:
        return "; ".join(map(view_of(game).describe, read_moves(game, rules, answer["moves"]))) or "nothing"
    if "winners" in answer:
        others = [
            f"{key}: seat {seat}" for key, seat in answer.items() if key not in ("id", "winners") and seat is not None
        ]
        return "; ".join([winner_words(answer["winners"]), *others])
    return str(answer.get("unsupported", "a deal" if "position" in answer else answer.get("name", "")))


def ruling_words(ruling: Data) -> str:
    """A ruling in a few words."""
    if "plays" in ruling:
        return ", ".join("lands" if play["legal"] else ruling_words(play) for play in ruling["plays"]) or "legal"
    return "legal" if ruling["legal"] else f"refused ({ruling['code']})"


def winner_words(seats: Sequence[object]) -> str:
    """Who has won, in words."""
    if len(seats) > 1:
        return f"seats {_numbers(seats[:-1])} and {seats[-1]} win"
    return f"seat {seats[0]} wins" if seats else "nobody has won yet"
