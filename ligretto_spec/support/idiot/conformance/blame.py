"""Which rule a shrunk failure breaks. The likeliest comes first, and then those that could look the same."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import Card, Cards
from ligretto_spec.spec.core.errors import InvalidInput
from ligretto_spec.spec.idiot.moves import Blind, Chance, Follow, Move, Pass, PickUp, Play, Swap
from ligretto_spec.spec.idiot.pack import RANK, pack_card
from ligretto_spec.spec.idiot.pile import burning_rule, series_ladder
from ligretto_spec.spec.idiot.position import Player, Position, cards_of, in_play, top_of
from ligretto_spec.spec.idiot.referee import judge
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.spec.idiot.rulings import Ruling
from ligretto_spec.support.conformance import Trial

from ..game import unchecked
from .asked import moves_of
from .compare import BURNT, miscounted
from .fairness import has_series
from .shrink import COURT, tried


@dataclass(frozen=True, kw_only=True)
class _Step:
    """One move of a question, as the oracle has it."""

    rules: Rules
    before: Position
    move: Move
    ruling: Ruling

    @property
    def player(self) -> Player:
        return self.before.players[self.move.player]

    @property
    def cards(self) -> Cards:
        return tried(self.before, self.move)

    @property
    def follow_rule(self) -> str:
        return "table.follow-up" if self.rules.follow_up.offer(self.before, 0).chaser is None else "table.race"


def _steps(trial: Trial[Rules]) -> Iterator[_Step]:
    position = unchecked(trial.request["position"])
    for move in moves_of(trial.rules, trial.request):
        ruling = judge(trial.rules, position, move)
        yield _Step(rules=trial.rules, before=position, move=move, ruling=ruling)
        position = ruling.position


def suspects(trial: Trial[Rules], got: Data | None) -> list[str]:
    """The last move shows the fault. An earlier one that shrinking kept may have set a `phase` that was not sent."""
    *earlier, last = _steps(trial)
    return _of_step(trial, last, got) + _special(trial.rules, (card for step in earlier for card in step.cards))


def _of_step(trial: Trial[Rules], step: _Step, got: Data | None) -> list[str]:
    theirs = step.before
    with suppress(InvalidInput):
        theirs = theirs if got is None else unchecked(got)
    unmoved, keeps_burnt = _is_like(theirs, step.before), BURNT not in trial.hello.lacks
    if keeps_burnt and miscounted(theirs) and (step.ruling.legal or unmoved):
        return ["deck.cards"]
    if not step.ruling.legal:
        return _not_refused(step)
    if unmoved or len(theirs.players) != len(step.before.players):
        return _not_allowed(step)
    return _miscarried(step, theirs if keeps_burnt else replace(theirs, burnt=step.ruling.position.burnt))


def _is_like(one: Position, other: Position) -> bool:
    return (one.players, one.stock, one.pile, one.turn) == (other.players, other.stock, other.pile, other.turn)


def of_fits(trial: Trial[Rules]) -> list[str]:
    """The same for the question `fits`."""
    top = trial.request["top"]
    return _fitting(trial.rules, pack_card(trial.request["card"]), top and pack_card(top))


def _fitting(rules: Rules, card: Card, top: Card | None) -> list[str]:
    cards = [top, card] if top else [card]
    court = top is not None and top.rank != card.rank and any(RANK[each] in COURT for each in cards)
    return [*_special(rules, cards), *["deck.ranks"] * court, "play.equal-or-higher"]


def _fitting_pile(step: _Step) -> list[str]:
    """A special card just under the top is a suspect too, as shrinking has left it there."""
    return _special(step.rules, step.before.pile[-2:-1]) + _fitting(step.rules, step.cards[0], top_of(step.before))


def _special(rules: Rules, cards: Iterable[Card]) -> list[str]:
    return [f"special.{effect}" for card in cards if (effect := rules.effects.of(card))]


def _not_refused(step: _Step) -> list[str]:
    """The program allowed a move that it should have refused, or gave another reason."""
    code, rule, move, phase = step.ruling.code, str(step.ruling.rule), step.move, step.before.phase
    if code in ("too-low", "too-high"):
        return _fitting_pile(step)
    if code == "not-in-series" and RANK[step.cards[0]] not in series_ladder(step.rules.effects):
        return ["series.no-specials", rule]
    if code == "not-available" and isinstance(move, PickUp):
        return ["table.face-up", rule]
    if rule != "turn.order":
        return [rule]
    if isinstance(move, Follow):
        return [step.follow_rule, "table.follow-up", rule]
    if code == "not-your-turn":
        return ["table.race", rule] if phase == "follow" else [rule]
    if isinstance(move, Swap) or phase == "swap":
        return ["setup.swap", rule]
    return [{"series": "series.continue", "follow": "table.follow-up"}.get(phase, "play.must"), rule]


def _not_allowed(step: _Step) -> list[str]:
    """The program refused a legal move. Whatever is unusual about the move is a suspect, the rarest first."""
    if isinstance(step.move, Chance | PickUp) and step.player.hand and step.player.up:
        # Face-up cards cannot be shrunk away while there is a stock, so then they prove less.
        rules = ["table.hand-first", *_own_rules(step)]
        return rules[::-1] if step.before.stock else rules
    if not isinstance(step.move, Play):
        return _own_rules(step)
    cards, source = step.cards, in_play(step.player)
    unusual = {
        "end.out": "end.out" in step.ruling.steps,
        "series.continue": step.before.phase == "series",
        "table.face-up": not step.player.hand,
        "play.same-rank": sum(card.rank == cards[0].rank for card in source) > 1,
    }
    return [rule for rule, applies in unusual.items() if applies] + _fitting_pile(step)


def _own_rules(step: _Step) -> list[str]:
    """The rules of a kind of move."""
    match step.move:
        case Swap():
            return ["setup.swap"]
        case Chance():
            return ["stuck.chance"]
        case PickUp():
            return ["table.face-up"] * (not step.player.hand) + ["stuck.pick-up"]
        case Blind():
            return ["table.blind"]
        case Follow():
            return ["table.race"] * (step.before.chaser is not None) + ["table.follow-up"]
        case Pass():
            return ["series.end" if step.before.phase == "series" else "table.follow-up"]
        case Play():
            return ["table.face-up"] * (not step.player.hand) + ["play.same-rank"]


def _miscarried(step: _Step, got: Position) -> list[str]:
    """The program made the move, and got its outcome wrong: the first thing that it got wrong is to blame."""
    right, seat = step.ruling.position, step.move.player
    ours, theirs = right.players[seat], got.players[seat]
    laid = bool(step.cards) and step.cards[0] not in ours.hand
    own = _own_rules(step) + ["stuck.pick-up"] * (not laid and not right.pile and bool(step.before.pile))
    if ours.down != theirs.down and set(ours.down) == set(theirs.down):
        return ["table.blind"]
    if isinstance(step.move, Follow) and (got.pile, theirs) != (right.pile, ours) and not laid:
        return ["table.follow-up"]
    if laid and not set(step.cards) & set(cards_of(theirs)):
        if bool(right.pile) != bool(got.pile) or right.burnt != got.burnt:
            return _burning(step)
        if right.stock != got.stock:
            return ["draw.refill"]
    if (right.players, right.stock, right.pile, right.burnt) != (got.players, got.stock, got.pile, got.burnt):
        return own
    if right.out != got.out:
        return ["end.out", "end.idiot"]
    if right.over or got.over:
        return ["end.idiot"]
    return _wrong_turn(step, got, own, laid=laid)


def _burning(step: _Step) -> list[str]:
    pile = step.before.pile + step.cards
    several = sum(card.rank == pile[-1].rank for card in pile) > 1
    rule = burning_rule(step.rules.effects, pile) or ("special.four" if several else "special.burn")
    return [rule, "special.burn"]


def _wrong_turn(step: _Step, got: Position, own: list[str], *, laid: bool) -> list[str]:
    """The cards are right, and `turn`, `phase` or `chaser` is not."""
    right, seat, steps = step.ruling.position, step.move.player, step.ruling.steps
    if isinstance(step.move, Swap):
        return ["setup.start"] if "setup.start" in steps and got.phase == "play" else own
    if seat not in (right.turn, got.turn) and right.turn != got.turn:
        return ["turn.order"]
    if not laid:
        return [*own, "turn.order"]
    if "end.out" in steps:
        return ["end.out", "turn.order"]
    if not right.pile:
        return ["table.race"] * (seat == step.before.chaser) + _burning(step)
    if isinstance(step.move, Blind | Follow):
        return [step.follow_rule, "table.follow-up", *_special(step.rules, step.cards), "turn.order"]
    if has_series(step.rules):
        return [_series_rule(step), "series.continue", "turn.order"]
    from_hand = isinstance(step.move, Play) and step.player.hand
    return [*_special(step.rules, step.cards), *([] if from_hand else own), "turn.order"]


def _series_rule(step: _Step) -> str:
    """Why the turn should have stayed or passed, where the rules have series."""
    right, ladder = step.ruling.position, series_ladder(step.rules.effects)
    player = right.players[step.move.player]
    if right.phase == "series":
        return "series.continue"
    if not (isinstance(step.move, Play) and step.player.hand and RANK[step.cards[0]] in ladder):
        return "series.no-specials"
    if step.before.phase == "series":
        return "series.end"
    barred = any(RANK[card] not in ladder for card in player.hand) or (player.up and not player.hand)
    return "series.no-specials" if barred else "series.continue"


def covers(trial: Trial[Rules]) -> Iterator[str]:
    """Rules that decide an answer without being among its steps."""
    if trial.request["op"] != "play":
        return
    for step in _steps(trial):
        if step.before.phase == "follow" and step.ruling.code == "not-your-turn":
            yield "table.race"
        if step.cards and step.ruling.code in (None, "too-low"):
            yield from {"deck.ranks"}.intersection(_fitting(step.rules, step.cards[0], top_of(step.before))[:1])
        if step.cards and step.ruling.legal and has_series(step.rules) and _series_rule(step) == "series.no-specials":
            yield "series.no-specials"
