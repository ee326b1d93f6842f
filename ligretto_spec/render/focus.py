"""Choose the cards that matter in a scene, so that the rest fold into counts."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from .scene import Area, Pile, Scene

_MOST_CHANGES_SHOWN = 6
_SEATS_ALWAYS_SHOWN = 3


def with_cards(scene: Scene, cards: Collection[str], seats: Collection[int] | None = None) -> Scene:
    """Turn these cards face up, wherever they lie among the shared piles and at these seats."""

    def named(area: Area, pile: Pile) -> Iterable[int]:
        ours = seats is None or area.seat is None or area.seat in seats
        return [index for index, card in enumerate(pile.cards) if ours and card in cards]

    return _revealed(scene, named)


def with_changes(scene: Scene, other: Scene) -> Scene:
    """Turn face up the cards that lie elsewhere in another scene; of many, those at both ends."""
    moved = changes(scene, other)
    return _revealed(scene, lambda _, pile: (index for key, index in moved if key == pile.key))


def changes(scene: Scene, other: Scene) -> set[tuple[str, int]]:
    """The cards that `with_changes` turns face up, each as its pile's key and an index."""
    others = {pile.key: pile.cards for area in other.areas for pile in area.piles}
    piles = (pile for area in scene.areas for pile in area.piles)
    return {(pile.key, index) for pile in piles for index in _changed(pile.cards, others.get(pile.key, ()))}


def only_seats(scene: Scene, seats: Collection[int]) -> Scene:
    """At a large table, keep only these seats."""
    seated = [area for area in scene.areas if area.seat is not None]
    folded = [area for area in seated if area.seat not in seats]
    if len(seated) <= _SEATS_ALWAYS_SHOWN or not seats or not folded:
        return scene
    note = "; ".join(filter(None, [scene.note, f"has {len(seated)} players, not all shown"]))
    return Scene(areas=tuple(area for area in scene.areas if area not in folded), note=note)


def _revealed(scene: Scene, more: Callable[[Area, Pile], Iterable[int]]) -> Scene:
    areas = (
        replace(area, piles=tuple(replace(pile, shown=pile.shown.union(more(area, pile))) for pile in area.piles))
        for area in scene.areas
    )
    return replace(scene, areas=tuple(areas))


def _changed(cards: Sequence[str], others: Sequence[str]) -> list[int]:
    blocks = SequenceMatcher(a=cards, b=others, autojunk=False).get_matching_blocks()
    kept = {block.a + offset for block in blocks for offset in range(block.size)}
    changed = [index for index in range(len(cards)) if index not in kept]
    return changed if len(changed) <= _MOST_CHANGES_SHOWN else changed[:1] + changed[-3:]


def runs(pile: Pile) -> list[str | int]:
    """A pile from the bottom up: each card that is shown, and the length of each stretch that is not."""
    result: list[str | int] = []
    for index, card in enumerate(pile.cards):
        if index in pile.shown:
            result.append(card)
        elif result and isinstance(last := result[-1], int):
            result[-1] = last + 1
        else:
            result.append(1)
    return result
