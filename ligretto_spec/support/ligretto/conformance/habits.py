"""The habits that Ligretto apps have, and the parts of a position that a program may leave out."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import TypeAlias

from ligretto_spec.spec.core.cards import Card, Cards, Owned
from ligretto_spec.spec.ligretto.centre import misfit, openings, pile_with
from ligretto_spec.spec.ligretto.moves import Build, Flip, Move, Play, Race, Recycle, Refill
from ligretto_spec.spec.ligretto.position import Player, Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import MoveHabit, StorageHabit, Waiver
from ligretto_spec.support.contents import PLAYERS, Contents
from ligretto_spec.support.places import Place
from ligretto_spec.support.questions import Step

LigrettoStep: TypeAlias = Step[Rules, Position, Move]
CENTRE = Place("centre")
_MOST_MIXES = 64


def source_of(player: Player, card: Card) -> tuple[str, Cards]:
    """The name of the place in which a player's card lies, and the pile that holds it."""
    for name, pile in (("stack", player.stack), ("discard", player.discard), ("hand", player.hand)):
        if card in pile:
            return name, pile
    return next((("row", pile) for pile in player.row if card in pile), ("centre", ()))


def _flip_recycles(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    if isinstance(move, Flip) and not (player := position.players[move.player]).hand:
        return [Recycle(player=move.player, hand=player.discard)]
    return ()


def _recycle_flips(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    return [Flip(player=move.player)] if isinstance(move, Recycle) and position.players[move.player].hand else ()


def _by_place(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    if isinstance(move, Race):
        plays = tuple(replace(play, card=_top_of_its_place(position, play)) for play in move.plays)
        return [Race(plays=plays)] if plays != move.plays else ()
    if not isinstance(move, Play | Build) or (top := _top_of_its_place(position, move)) == move.card:
        return ()
    from_the_row = source_of(position.players[move.player], move.card)[0] == "row"
    return () if isinstance(move, Build) and from_the_row and rules.building.moves_runs() else [replace(move, card=top)]


def _top_of_its_place(position: Position, move: Play | Build) -> Card:
    _, pile = source_of(position.players[move.player], move.card)
    return pile[-1] if pile else move.card


def _aimed_anew(move: Move, tops: Sequence[Sequence[Owned | None]]) -> Sequence[Move]:
    """A play aimed at each of some tops. In a race, each play with no tops keeps its aim."""
    if isinstance(move, Play):
        return [replace(move, onto=top) for top in tops[0]]
    if isinstance(move, Race) and any(tops):
        pairs = zip(move.plays, tops, strict=True)
        choices = [[replace(play, onto=top) for top in some] or [play] for play, some in pairs]
        # A large race has too many mixes to try. A program that has to search takes the first pile or the last.
        last = tuple(play if play in each else each[-1] for play, each in zip(move.plays, choices, strict=True))
        mixes = (*islice(product(*choices), _MOST_MIXES), last)
        return [Race(plays=plays) for plays in dict.fromkeys(mixes)]
    return ()


def plays_in(move: Move) -> Sequence[Play]:
    """The cards that a move sends to the centre."""
    return move.plays if isinstance(move, Race) else (move,) if isinstance(move, Play) else ()


def _one_anywhere(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    return _aimed_anew(
        move, [[None] if play.onto and rules.deck.number[play.card] == 1 else [] for play in plays_in(move)]
    )


def _reuses_a_place(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    """A program that sets a finished pile aside takes a 1 that is aimed at its place as a new pile."""
    finished = {card for pile in position.centre if len(pile) == rules.deck.ranks for card in pile}
    is_new = (play.onto in finished and rules.deck.number[play.card] == 1 for play in plays_in(move))
    return _aimed_anew(move, [[None] if each else [] for each in is_new])


def _any_pile(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    return _aimed_anew(move, [_takers(rules, position, play) for play in plays_in(move)])


def _takers(rules: Rules, position: Position, play: Play) -> list[Owned | None]:
    """The piles that a program which looks for one may choose. Its own aim comes first where that is right too."""
    tops: list[Owned | None] = [top for top in openings(rules.deck, position.centre).get(play.card, ()) if top]
    if play.onto is None or not tops:
        return tops
    is_there = pile_with(position.centre, play.onto) is not None
    if is_there and misfit(rules.deck, play.card, play.onto.card):
        return [play.onto] if any(play.onto in pile[:-1] and pile[-1] in tops for pile in position.centre) else tops
    if is_there and play.onto not in tops and not rules.collision.reroute:
        return []
    # Which of two equal piles takes a card changes nothing in the game, and nor does a pile that is not there.
    others = [top for top in tops if top != play.onto]
    return [play.onto, *others] if others else []


def _build_refills(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    if isinstance(move, Build):
        player = position.players[move.player]
        if move.card in player.stack[-1:] and player.row[move.slot : move.slot + 1] == ((),):
            return [Refill(player=move.player, slot=move.slot)]
    return ()


def _refill_builds(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    if isinstance(move, Refill) and rules.building.draws_on():
        player = position.players[move.player]
        if player.stack and any(player.row[move.slot : move.slot + 1]):
            return [Build(player=move.player, card=player.stack[-1], slot=move.slot)]
    return ()


def _first_gap(rules: Rules, position: Position, move: Move) -> Sequence[Move]:
    if isinstance(move, Refill) and () in (row := position.players[move.player].row) and row.index(()) != move.slot:
        # With `refill-is-build`, a refill onto a card is a build, and so refused where there is no building.
        may_refuse = any(row[move.slot : move.slot + 1]) and not rules.building.draws_on()
        return [replace(move, slot=row.index(())), *([move] if may_refuse else [])]
    return ()


def _drops_owners(step: LigrettoStep, got: Contents) -> Iterator[tuple[str, bool]]:
    """A program that keeps no owners writes none, or the same one for every card."""
    cards = [card for pile in got[CENTRE] for card in pile]
    if not isinstance(step.move, Play) or not Counter(map(face, cards)) - _faces(step.before):
        return
    if not all(isinstance(card, Owned) for card in cards):
        yield "landing", True
    elif len({step.move.player, *(card.owner for pile in step.before.centre for card in pile)}) > 1:
        yield "landing", len({card.owner for card in cards}) == 1


def _faces(position: Position) -> Counter[str]:
    return Counter(card.card for pile in position.centre for card in pile)


def _drops_finished_piles(step: LigrettoStep, got: Contents) -> Iterator[tuple[str, bool]]:
    """A program may drop a finished pile as it loads it, as it finishes it, or when a new pile needs its place."""
    ranks = step.rules.deck.ranks
    before, after, kept = (
        Counter(map(len, each)) for each in (step.before.centre, step.ruling.position.centre, got[CENTRE])
    )
    if before[ranks] and before == after:
        yield "loading", kept[ranks] < before[ranks]
    elif before[ranks] and kept[1] > before[1]:
        yield "opening", kept[ranks] < before[ranks]
    elif after[ranks] > before[ranks] and kept[ranks - 1] < before[ranks - 1]:
        yield "finishing", kept[ranks] < after[ranks]


def face(name: str) -> str:
    """A centre card without its owner."""
    return name.card if isinstance(name, Owned) else name


def reduce(rules: Rules, contents: Contents, entries: Collection[str]) -> Contents:
    """A position without what the entries leave out."""
    contents = dict(contents)
    if "finished-piles" in entries:
        contents[CENTRE] = tuple(pile for pile in contents[CENTRE] if len(pile) != rules.deck.ranks)
    if "owners" in entries:
        contents[CENTRE] = tuple(sorted(tuple(map(face, pile)) for pile in contents[CENTRE]))
    for seat in range(contents[PLAYERS] if "hand-order" in entries else 0):
        hand, discard = Place("hand", seat), Place("discard", seat)
        contents[hand], contents[discard] = tuple(sorted(contents[hand] + contents[discard])), ()
    return contents


_ONE_BUTTON = "has one button for flipping and recycling"
_ONE_MOVE = "has one move for the top of the stack, whether it refills or builds"
_SETS_ASIDE = "keeps no finished piles, or reuses their places"
HABITS = (
    MoveHabit(name="one-button", text=_ONE_BUTTON, translate=_flip_recycles),
    MoveHabit(name="one-button", text=_ONE_BUTTON, translate=_recycle_flips),
    MoveHabit(name="by-place", text="moves the top card of a place, whichever card is named", translate=_by_place),
    # Of two habits that explain the same answers the first is assumed, so the narrower one comes first.
    MoveHabit(name="no-finished-piles", text=_SETS_ASIDE, translate=_reuses_a_place),
    MoveHabit(name="one-anywhere", text="opens a new pile with a 1, wherever it is aimed", translate=_one_anywhere),
    MoveHabit(name="any-pile", text="sends a card to any pile that takes it", translate=_any_pile),
    MoveHabit(name="refill-is-build", text=_ONE_MOVE, translate=_build_refills),
    MoveHabit(name="refill-is-build", text=_ONE_MOVE, translate=_refill_builds),
    MoveHabit(name="first-gap", text="refills the leftmost gap, whichever slot is named", translate=_first_gap),
    StorageHabit(name="no-owners", text="keeps no owners on centre cards", entry="owners", signs=_drops_owners),
    StorageHabit(name="no-finished-piles", text=_SETS_ASIDE, entry="finished-piles", signs=_drops_finished_piles),
)


def _flips(step: LigrettoStep) -> bool:
    return isinstance(step.move, Flip) and step.ruling.legal


WAIVERS: tuple[Waiver[Rules, Position, Move], ...] = (
    Waiver(
        entry="hand-order",
        hides=("hand.flip", "hand.short", "hand.recycle"),
        is_tested_by=_flips,
        unordered=("hand", "discard"),
    ),
    Waiver(entry="finished-piles", hides=("centre.complete",), is_tested_by=lambda step: False),
)
