"""How a position is set up by hand, one card at a time. It need not be valid until the last card is in place."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, cast

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.game import Game, P, R
from ligretto_spec.render.svg import Place

Piles: TypeAlias = dict[str, list[str]]
"""The cards of each pile of a scene, by its key. A key is a path into the position's JSON, such as `0.row.2`."""


@dataclass(frozen=True, kw_only=True)
class Editor(Generic[R, P]):
    """Moves cards among a game's piles, and never loses or copies one."""

    pack: Sequence[str] = ()
    spare: tuple[str, ...] = ()
    """The keys of the piles that give and take the cards that nobody asked for, with `{seat}` for a pile's own seat."""
    single: tuple[str, ...] = ()
    """The fields whose slots hold one card or none."""
    has_owners: bool = False
    """Whether a card on a shared pile belongs to a seat."""

    def pieces(self, rules: R, key: str) -> Sequence[str]:
        """The cards that can be chosen for a pile."""
        return self.pack

    def put(self, rules: R, piles: Piles, place: Place, card: str, owner: int) -> None:
        """Exchange a card with the one in a place. The place above a pile's top adds it."""
        key, index = place
        source = self.source(piles, card, key)
        if index < len(piles[key]):
            piles[source][piles[source].index(card)], piles[key][index] = piles[key][index], card
        else:
            self.lift(piles, source, card, key)
            piles[key].append(card)

    def source(self, piles: Piles, card: str, key: str) -> str:
        """The pile that has the card which another one wants."""
        return next(source for source, cards in piles.items() if card in cards)

    def lift(self, piles: Piles, source: str, card: str, key: str) -> None:
        """Take a card out of one pile for another. A spare card takes its place, so the table changes little."""
        spare = next((each for each in self._spares(source) if each != key and piles[each]), source)
        at = piles[source].index(card)
        piles[source][at : at + 1] = [] if source in (spare, key) else [piles[spare].pop(0)]

    def remove(self, piles: Piles, place: Place) -> None:
        """Put the card in a place beneath a spare pile."""
        key, index = place
        spares = [each for each in self._spares(key) if each != key]
        piles[next(filter(piles.get, spares), spares[-1])].insert(0, piles[key].pop(index))

    def _spares(self, key: str) -> list[str]:
        return [each.format(seat=seat_of(key) or 0) for each in self.spare]

    def written(self, position: Data, piles: Piles) -> Data:
        """A position's JSON with these piles."""
        fields: dict[int | None, dict[str, Any]] = {}
        for key, cards in piles.items():
            own, name = fields.setdefault(seat_of(key), {}), field_of(key)
            if key.endswith(name):
                own[name] = cards
            else:
                own.setdefault(name, []).append(next(iter(cards), None) if name in self.single else cards)
        players = [player | fields[seat] for seat, player in enumerate(position["players"])]
        return {**position, **fields[None], "players": players}

    def carried(self, rules: R, position: P, moves: Sequence[Any]) -> tuple[P, Sequence[Any]]:
        """A position of other rules and its moves, as nearly as these rules' deck and layout allow."""
        return position, moves


def seat_of(key: str) -> int | None:
    """The seat that a pile belongs to."""
    first = key.partition(".")[0]
    return int(first) if first.isdecimal() else None


def field_of(key: str) -> str:
    """The field of the position, or of a player, that holds a pile."""
    return key.split(".")[0 if seat_of(key) is None else 1]


def editor_of(game: Game[R, P, Any]) -> Editor[R, P]:
    """How a game's positions are set up by hand."""
    return cast(Editor[R, P], game.part("editor"))
