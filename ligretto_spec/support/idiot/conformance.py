"""Idiot's part in `check`, `identify`, `diff` and `vectors`."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby

from ligretto_spec.spec.core.cards import Card, replaced
from ligretto_spec.spec.core.errors import counted
from ligretto_spec.spec.idiot.deal import deal
from ligretto_spec.spec.idiot.moves import Blind, Chance, Move, PickUp, Play
from ligretto_spec.spec.idiot.pack import DEALT, PACK, RANK, RANKS, Rank
from ligretto_spec.spec.idiot.pile import burning_rule
from ligretto_spec.spec.idiot.policies import Effects
from ligretto_spec.spec.idiot.position import Player, Position, in_play, is_blind
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.conformance import Conformance, Dealing, Limits, StorageHabit
from ligretto_spec.support.contents import PLAYERS, Contents, Difference, imbalance, pieces_in
from ligretto_spec.support.places import Place
from ligretto_spec.support.properties import own_kinds
from ligretto_spec.support.questions import Question, playing

from .corners import is_valid
from .generate import SCENARIOS
from .guesses import guesses
from .opening import SWAP_KEY, read_opening
from .places import PLACES
from .premises import IdiotStep, fit_premises, has_series, premises

_PILE, _BURNT = Place("pile"), Place("burnt")


def _is_possible(rules: Rules, position: Position) -> bool:
    """Whether table cards went in their order, no burn was missed, and a phase has a past that leads to it."""
    if any(burning_rule(rules.effects, position.pile[: size + 1]) for size in range(len(position.pile))):
        return False
    if not all(_went_in_order(player, stocked=bool(position.stock)) for player in position.players):
        return False
    if (position.phase, position.chaser) == ("play", None):
        return True
    return is_valid(rules, position) and _has_a_past(rules, position)


def _went_in_order(player: Player, *, stocked: bool) -> bool:
    return (not player.up or all(player.down)) and (not stocked or len(player.up) == DEALT)


def _has_a_past(rules: Rules, position: Position) -> bool:
    if position.phase == "swap":
        return not position.pile and not position.burnt
    if rules.effects.of(position.pile[-1]) == "skip":
        return False
    follower = position.turn if position.phase == "follow" else position.chaser
    return follower is None or not all(position.players[follower].down)


def _absent_moves(rules: Rules) -> set[str]:
    dealt = deal(rules, 2)
    offer = rules.follow_up.offer(dealt, 0)
    present = {
        "swap": dealt.phase == "swap",
        "chance": rules.chance.allows(stuck=True) or rules.chance.allows(stuck=False),
        "follow": offer.phase == "follow" or offer.chaser is not None,
        "pass": offer.phase == "follow" or has_series(rules),
    }
    return {do for do, is_present in present.items() if not is_present}


def _deal_faults(rules: Rules, deal: Question, got: Contents) -> Iterator[Difference]:
    """A deal is judged by its shape and by who starts."""
    yield Difference(PLAYERS, deal.players, got[PLAYERS], "deck.players")
    whole = "each of the 52 once"
    yield Difference(Place("cards"), whole, imbalance(Counter(PACK), pieces_in(PLACES, got)) or whole, "deck.cards")
    for place, right in ((_PILE, ()), (_BURNT, ()), (Place("out"), ()), (Place("over"), False)):
        yield Difference(place, right, got[place], "setup.deal")
    for place in (Place(name, seat) for seat in range(got[PLAYERS]) for name in ("hand", "up", "down")):
        found = counted(sum(map(bool, got[place])), "card") + (" and a used slot" if None in got[place] else "")
        yield Difference(place, counted(DEALT, "card"), found, "setup.deal")
    if seats := tuple(_dealt_to(got, seat) for seat in range(got[PLAYERS])):
        opening = rules.swap.opening(Position(players=seats, stock=(), turn=rules.start.starter(seats)))
        rule = "setup.start" if opening.phase == got.get(Place("phase"), "play") == "play" else "setup.swap"
        for place in filter(got.__contains__, map(Place, ("phase", "turn", "chaser"))):
            yield Difference(place, getattr(opening, place.name), got[place], rule)


def _dealt_to(got: Contents, seat: int) -> Player:
    return Player(hand=got[Place("hand", seat)], up=got[Place("up", seat)], down=got[Place("down", seat)])


def _drops_burnt_cards(step: IdiotStep, got: Contents) -> Iterator[tuple[str, bool]]:
    if step.before.burnt:
        yield "loading", not got[_BURNT]
    if step.ruling.position.burnt != step.before.burnt and not got[_PILE] and step.before.pile:
        yield "burning", len(got[_BURNT]) in (0, len(step.before.burnt))


def _reorders_equal_cards(step: IdiotStep, got: Contents) -> Iterator[tuple[str, bool]]:
    """Any order includes the one that was sent, so nothing speaks against this habit."""
    pile = step.ruling.position.pile
    if isinstance(step.move, Play) and got[_PILE] != pile and _by_rank(got[_PILE]) == _by_rank(pile):
        yield "laying", got[_PILE][: len(step.before.pile)] == step.before.pile


def _by_rank(pile: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(card for _, equal in groupby(pile, key=RANK.get) for card in sorted(equal))


def _reduce(rules: Rules, contents: Contents, entries: Collection[str]) -> Contents:
    contents = dict(contents)
    if "burnt" in entries:
        contents[_BURNT] = ()
    if "order" in entries:
        contents[_PILE] = _by_rank(contents[_PILE])
    return contents


def _canonical(rules: Rules) -> Rules:
    """The rules with each key of `effects` that decides nothing at its default."""
    if "effects" in own_kinds(rules):
        return rules
    effects = rules.effects
    if len(effects.lower) == 1 and _above_all_plain_ranks(effects):
        effects = replace(effects, lower_fits="always")
    if not effects.burn:
        effects = replace(effects, burn_on_lower=True)
    if effects.lower_fits == "always" and effects.burn_on_lower and not has_series(rules):
        # Such a rank takes any card, so it only resets.
        highest = _above_all_plain_ranks(effects)
        lower = tuple(rank for rank in effects.lower if rank not in highest)
        effects = replace(effects, reset=effects.reset + highest, lower=lower)
    if not effects.lower:
        effects = replace(effects, lower_fits="always", burn_on_lower=True)
    if not effects.see_through:
        effects = replace(effects, four_through=False)
    return rules if effects == rules.effects else replace(rules, effects=effects)


def _above_all_plain_ranks(effects: Effects) -> tuple[Rank, ...]:
    """The `lower` ranks with no rank above them that fits like a plain one."""
    plain = [index for index, rank in enumerate(RANKS) if effects.of(Card(f"S{rank}")) in (None, "skip")]
    return tuple(rank for rank in effects.lower if RANKS.index(rank) > max(plain, default=-1))


def _skip_reason(step: IdiotStep, limits: Limits, is_last: bool) -> str | None:
    """Many programs turn a face-down card by playing it, which is as good as naming its slot."""
    player, move = step.before.players[step.move.player], step.move
    is_turned = isinstance(move, Play) and is_blind(player) and len(move.cards) == 1 and move.cards[0] in player.down
    return "it may be taken for turning a face-down card" if is_turned and not step.before.over else None


def _components(step: IdiotStep) -> Iterator[Question]:
    """Whether a player is stuck rests on whether each card fits, and so does what becomes of a face-down card."""
    before, move = step.before, step.move
    player = before.players[move.player]
    if move.player != before.turn or before.phase != "play":
        return
    if isinstance(move, Chance | PickUp):
        yield from (playing(before, Play(player=move.player, cards=(card,))) for card in in_play(player))
    if isinstance(move, Chance) and step.ruling.legal:
        held = replace(player, hand=tuple(sorted(player.hand + before.stock[-1:])))
        position = replace(before, players=replaced(before.players, move.player, held), stock=before.stock[:-1])
        yield playing(position, Play(player=move.player, cards=before.stock[-1:]))
    elif isinstance(move, Blind) and is_blind(player) and (card := player.down[move.slot]) and before.pile:
        held = replace(player, hand=(card,), down=replaced(player.down, move.slot, None))
        position = replace(before, players=replaced(before.players, move.player, held))
        yield playing(position, Play(player=move.player, cards=(card,)))


CONFORMANCE = Conformance[Rules, Position, Move](
    scenarios=SCENARIOS,
    is_possible=lambda rules: partial(_is_possible, rules),
    deal_faults=_deal_faults,
    dealing=Dealing(rule="setup.deal", hidden=dict.fromkeys(("hand", "down", "stock"), "setup.deal")),
    op_rules={
        "fits": ("play.equal-or-higher",),
        "deal": ("setup.deal", "deck.cards", "deck.players", "setup.swap", "setup.start"),
        "legal": ("turn.order",),
        "winners": ("end.idiot",),
    },
    conservation="deck.cards",
    frozen="end.idiot",
    essential=("play.equal-or-higher", "special.lower"),
    premises=premises,
    fit_premises=fit_premises,
    components=_components,
    skip_reason=_skip_reason,
    absent_moves=_absent_moves,
    habits=(
        StorageHabit(name="no-burnt", text="keeps no burnt cards", entry="burnt", signs=_drops_burnt_cards),
        StorageHabit(
            name="any-order", text="lays equal cards in any order", entry="order", signs=_reorders_equal_cards
        ),
    ),
    storage_entries=("burnt",),
    reduce=_reduce,
    unsent={"burnt": []},
    read_setup=read_opening,
    probed=(SWAP_KEY,),
    guesses=guesses,
    canonical=_canonical,
    as_played=_canonical,
)
