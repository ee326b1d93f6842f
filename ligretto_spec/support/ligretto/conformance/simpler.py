"""Ways to make a question plainer. Whatever survives them all is part of the bug, which is how blame finds the rule."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, names
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.ligretto.policies.deck import whole_pile
from ligretto_spec.spec.ligretto.rules import Rules

from ..sketch import complete
from .draft import Miss, owner
from .edit import Edit
from .fairness import whereabouts


def simpler(rules: Rules, request: Data) -> Iterator[Data]:
    """Questions with a plainer move, fewer seats, fewer piles, and plainer cards."""
    if request["op"] == "fits":
        yield from _lower_fits(rules, request)
        return
    yield from _plainer_moves(request)
    for change in _changes(request):
        with suppress(Miss, InvalidInput):
            edit = Edit(rules, request)
            change(edit)
            yield edit.done()


def _lower_fits(rules: Rules, request: Data) -> Iterator[Data]:
    cards = [card for card in (request["card"], request["top"]) if card]
    with suppress(Miss):
        lower = [_lower(rules, card) for card in cards]
        yield {**request, "card": lower[0], "top": request["top"] and lower[1]}


def _lower(rules: Rules, card: str) -> str:
    if (number := rules.deck.number[Card(card)]) == 1:
        raise Miss
    return names(whole_pile(rules.deck, card[0]))[number - 2]


def _plainer_moves(request: Data) -> Iterator[Data]:
    moves = request.get("moves", [])
    if [move["do"] for move in moves] == ["stalemate"]:
        yield {"op": "stuck", "position": request["position"]}
    for index, move in enumerate(moves):
        plays = move.get("plays", [])
        alone = [{"do": "play", **{key: play[key] for key in ("player", "card", "onto")}} for play in plays]
        others = [[each] for each in alone] + [alone] * (len(plays) > 1)
        others += [[{**move, "plays": plays[:n] + plays[n + 1 :]}] for n in range(len(plays)) if len(plays) > 2]
        if any("at" in play for play in plays):
            others.append([{**move, "plays": [{key: play[key] for key in play if key != "at"} for play in plays]}])
        yield from ({**request, "moves": [*moves[:index], *other, *moves[index + 1 :]]} for other in others)


def _changes(request: Data) -> Iterator[Callable[[Edit], None]]:
    position = request["position"]
    seats, piles = range(len(position["players"])), range(len(position["centre"]))
    yield from (_drop_other_piles, _drop_other_seats, _drop_extras, _first_seat)
    yield from (partial(_drop_seat, seat=seat) for seat in reversed(seats) if len(seats) > 2)
    yield from (partial(_drop_pile, index=index) for index in reversed(piles))
    yield from (_onto_the_top, _from_the_first_slot, _on_own_pile, partial(_lower_pile, steps=4), _lower_pile)
    for seat in seats[:4]:
        yield from (
            partial(change, seat=seat) for change in (_blank, _full_stack, _long_hand, _flat_row, _rest_in_order)
        )
    yield partial(_flat_row, seat=0, depth=2)
    yield from (partial(_shorten_pile, index=index) for index in piles[:6])


def _named(edit: Edit, pile: list[str]) -> bool:
    return any(play["onto"] in pile for play in edit.plays)


def _drop_other_piles(edit: Edit) -> None:
    for pile in [pile for pile in edit.centre if not _named(edit, pile)]:
        edit.take_back(pile)


def _drop_pile(edit: Edit, index: int) -> None:
    if _named(edit, edit.centre[index]):
        raise Miss
    edit.take_back(edit.centre[index])


def _shorten_pile(edit: Edit, index: int) -> None:
    pile = edit.centre[index]
    if len(pile) == 1 or _named(edit, pile[-1:]):
        raise Miss
    edit.take_back(pile, keep=len(pile) - 1)


def _drop_other_seats(edit: Edit) -> None:
    for seat in reversed(range(len(edit.players))):
        if len(edit.players) > 2 and not _is_needed(edit, seat):
            _drop_seat(edit, seat)


def _is_needed(edit: Edit, seat: int) -> bool:
    return seat == edit.state.get("caller") or any(act["player"] == seat for act in edit.acts)


def _drop_seat(edit: Edit, seat: int) -> None:
    if _is_needed(edit, seat):
        raise Miss
    others = [each for each in range(len(edit.players)) if each != seat]
    for pile in list(edit.centre):
        for index, card in enumerate(pile):
            if owner(card) == seat:
                _pass_on(edit, pile, index, others)
    del edit.players[seat]
    edit.rename({other: other - 1 for other in others if other > seat})
    slots = edit.rules.layout.slots(len(edit.players))
    for number, player in enumerate(edit.players):
        while len(player["row"]) > slots:
            edit.give(number, player["row"].pop())
        while len(player["row"]) < slots:
            player["row"].append([_idle_card(edit, number)])


def _pass_on(edit: Edit, pile: list[str], index: int, seats: list[int]) -> None:
    for seat in seats:
        with suppress(Miss):
            return edit.hand_over(pile, index, seat)
    if _named(edit, pile[index:]):
        raise Miss
    return edit.take_back(pile, keep=index)


def _idle_card(edit: Edit, seat: int) -> str:
    """Take the highest card of the hand and discard, which is the least likely to fit."""
    player = edit.players[seat]
    card: str | None = max(player["hand"] + player["discard"], key=edit.rules.deck.number.__getitem__, default=None)
    if card is None:
        raise Miss
    edit.lift(seat, card)
    return card


def _drop_extras(edit: Edit) -> None:
    edit.state.pop("singles", None)
    for player in edit.players:
        player.pop("fines", None)


def _first_seat(edit: Edit) -> None:
    seat = edit.acts[0]["player"] if edit.acts else 0
    edit.players[0], edit.players[seat] = edit.players[seat], edit.players[0]
    edit.rename({0: seat, seat: 0})


def _only_play(edit: Edit) -> tuple[Data, list[str]]:
    """The question's one play, and the pile that it names."""
    piles = [pile for pile in edit.centre if _named(edit, pile)]
    if len(edit.moves) != 1 or len(piles) != 1:
        raise Miss
    return edit.plays[0], piles[0]


def _onto_the_top(edit: Edit) -> None:
    play, pile = _only_play(edit)
    play["onto"] = pile[-1]


def _on_own_pile(edit: Edit) -> None:
    play, pile = _only_play(edit)
    for index in range(len(pile)):
        edit.hand_over(pile, index, play["player"])


def _lower_pile(edit: Edit, steps: int = 1) -> None:
    """The same play some steps lower: each card that it names gives way to the one before it."""
    _, pile = _only_play(edit)
    for _ in range(steps):
        if any(play["onto"] not in pile[1:] for play in edit.plays):
            raise Miss
        for play in edit.plays:
            play["onto"] = pile[pile.index(play["onto"]) - 1]
        edit.take_back(pile, keep=len(pile) - 1)
        for play in edit.plays:
            _lower_card(edit, play, pile)


def _lower_card(edit: Edit, play: Data, pile: list[str]) -> None:
    seat, lower = play["player"], _lower(edit.rules, play["card"])
    if (taken := f"{lower}@{seat}") in pile:
        _pass_on(edit, pile, pile.index(taken), [each for each in range(len(edit.players)) if each != seat])
    home = edit.pile_of(seat, play["card"])
    edit.swap(seat, lower, home, home.index(play["card"]))
    play["card"] = lower


def _from_the_first_slot(edit: Edit) -> None:
    """A card that is played comes from the row, and one that is built from the discard."""
    for act in edit.acts:
        if "card" in act and whereabouts(edit.json, act["player"], act["card"]):
            edit.bring(act["player"], act["card"], "discard" if "slot" in act else "row")


def _blank(edit: Edit, seat: int) -> None:
    """A seat that makes no move gets a fresh layout."""
    if _is_needed(edit, seat):
        raise Miss
    players = [{} if index == seat else player for index, player in enumerate(edit.players)]
    edit.players[seat] = complete(edit.rules, {**edit.json, "players": players})["players"][seat]


def _full_stack(edit: Edit, seat: int) -> None:
    edit.resize(seat, "stack", edit.rules.layout.stack)
    for pile in edit.players[seat]["row"]:
        if not pile:
            pile.append(_idle_card(edit, seat))


def _long_hand(edit: Edit, seat: int) -> None:
    played = any(act["player"] == seat and act.get("card") in edit.players[seat]["discard"] for act in edit.acts)
    edit.resize(seat, "discard", int(played))


def _flat_row(edit: Edit, seat: int, depth: int = 1) -> None:
    named = [act.get("card") for act in edit.acts]
    for pile in edit.players[seat]["row"]:
        while len(pile) > depth and pile[0] not in named:
            edit.give(seat, [pile.pop(0)])


def _rest_in_order(edit: Edit, seat: int) -> None:
    """Keep the sizes of a seat's piles and the cards that moves name, and let the others be as dull as can be."""
    kept = {act.get("card") for act in edit.acts if act["player"] == seat}
    player = edit.players[seat]
    kept.update(
        card for pile in player["row"] if len(pile) > 1 or any("slot" in act for act in edit.acts) for card in pile
    )
    piles = [player["hand"], player["discard"], player["stack"], *reversed(player["row"])]
    rest = sorted(
        (card for pile in piles for card in pile if card not in kept),
        key=lambda card: (-edit.rules.deck.number[card], card),
    )
    for pile in piles:
        pile[:] = [card if card in kept else rest.pop() for card in pile]
