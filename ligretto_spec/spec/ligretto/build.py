"""A card onto the player's own row."""

from collections.abc import Iterator

from ligretto_spec.spec.core.cards import Card, Cards, replaced
from ligretto_spec.spec.core.rulings import Refusal, Steps

from . import refusals
from .moves import Build
from .position import Player, Position, Source, with_stack
from .rules import Rules
from .rulings import Ruling, allowed, refused
from .stack import settle


def build_misfit(rules: Rules, card: Card, top: Card) -> Refusal | None:
    """Say why a card cannot lie on another in the row. Rules: build.colour, build.descending."""
    if not rules.building.contrasts(card, top):
        return refusals.BUILD_COLOUR
    if not rules.building.descends(rules.deck.number[card], rules.deck.number[top]):
        return refusals.BUILD_NUMBER
    return None


def movable(rules: Rules, player: Player) -> dict[Card, Source]:
    """The cards that a player can pick up for a build, and where they lie. Rules: build.sources, build.run."""
    runs = rules.building.moves_runs()
    cards: dict[Card, Source] = {card: "row" for pile in player.row for card in (pile if runs else pile[-1:])}
    cards.update(dict.fromkeys(player.stack[-1:], "stack"))
    cards.update(dict.fromkeys(player.discard[-1:], "discard"))
    return cards


def build_refusal(rules: Rules, player: Player, card: Card, slot: int) -> Refusal | None:
    """Say why a card cannot be built on a slot. Rules: build.allowed, build.sources, build.run."""
    if not rules.building.draws_on():
        return refusals.NO_BUILDING
    source = movable(rules, player).get(card)
    if source is None:
        return refusals.COVERED if any(card in pile for pile in player.row) else refusals.NOT_A_TOP
    if source not in rules.building.draws_on():
        return refusals.WRONG_SOURCE
    if not 0 <= slot < len(player.row):
        return refusals.NO_SUCH_SLOT
    return _slot_refusal(rules, card, source, player.row[slot])


def _slot_refusal(rules: Rules, card: Card, source: Source, pile: Cards) -> Refusal | None:
    """Say why this slot does not take the card. Rules: build.sources, build.gap."""
    if card in pile:
        return refusals.SAME_SLOT
    if pile:
        return build_misfit(rules, card, pile[-1])
    return None if rules.building.fills_gaps() and source != "stack" else refusals.REFILL_ONLY


def legal_builds(rules: Rules, player: Player, seat: int) -> Iterator[Build]:
    """One build for each card and each slot that takes it."""
    for card, source in movable(rules, player).items():
        if source in rules.building.draws_on():
            for slot, pile in enumerate(player.row):
                if not _slot_refusal(rules, card, source, pile):
                    yield Build(player=seat, card=card, slot=slot)


def judge_build(rules: Rules, position: Position, build: Build) -> Ruling:
    """A refused build changes nothing. Rules: build.allowed, build.no-penalty."""
    player = position.players[build.player]
    if refusal := build_refusal(rules, player, build.card, build.slot):
        return refused(position, refusal, ("build.no-penalty",))
    run = next((pile[pile.index(build.card) :] for pile in player.row if build.card in pile), (build.card,))
    steps: Steps = ("build.allowed", "build.run") if len(run) > 1 else ("build.allowed",)
    steps += ("build.colour", "build.descending") if player.row[build.slot] else ("build.gap",)
    for card in reversed(run):
        player = player.without(card)
    player = with_stack(player, player.stack, replaced(player.row, build.slot, player.row[build.slot] + run))
    after, more = settle(rules, position.with_player(build.player, player), build.player)
    return allowed(after, steps + more)
