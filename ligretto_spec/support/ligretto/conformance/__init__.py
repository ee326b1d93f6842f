"""Ligretto's part in `check`, `identify`, `diff` and `vectors`."""

from ligretto_spec.spec.ligretto.moves import Move, Remedy
from ligretto_spec.spec.ligretto.position import Position
from ligretto_spec.spec.ligretto.rules import Rules
from ligretto_spec.support.conformance import Conformance, Dealing

from ..generate import SCENARIOS
from ..plainer import plainer
from ..possible import absent_moves, can_score, possible
from . import asking, components, habits, options, premises, setup

CONFORMANCE = Conformance[Rules, Position, Move](
    scenarios=SCENARIOS,
    is_possible=possible,
    deal_faults=setup.deal_faults,
    dealing=Dealing(rule="setup.stack", hidden={"hand": "setup.hand", "stack": "setup.stack"}, own_decks=True),
    op_rules={
        "fits": ("centre.ascending",),
        "deal": ("deck.cards", "deck.players", "setup.stack", "setup.row", "setup.hand", "setup.handicap"),
        "legal": ("play.sources",),
        "stuck": ("stalemate.when",),
        "score": ("score.round",),
        "winners": ("match.win",),
    },
    conservation="deck.cards",
    frozen="end.frozen",
    essential=("centre.opens-with-one", "centre.same-colour", "centre.ascending", "centre.complete", "centre.shared"),
    premises=premises.premises,
    fit_premises=premises.fit_premises,
    was_made=premises.was_made,
    source=premises.source,
    by_source=("play.sources", "build.sources"),
    rearranging=("flip", "recycle", "build"),
    components=components.components,
    remedy=Remedy(),
    way_on=components.way_on,
    skip_reason=asking.skip_reason,
    question_skip_reason=asking.question_skip_reason,
    absent_moves=absent_moves,
    hints=asking.hints,
    chance_codes=("bad-shuffle",),
    shuffles=asking.shuffles,
    implied_moves=asking.implied_moves,
    shuffle_odds=asking.shuffle_odds,
    habits=habits.HABITS,
    waivers=habits.WAIVERS,
    storage_entries=("owners", "finished-piles"),
    reduce=habits.reduce,
    telling={"fines": 0},
    telling_if_ever_sent={"singles": False},
    plainer=plainer,
    can_score=can_score,
    setup=("deck", "layout"),
    bounds=("deck.max_players",),
    read_setup=setup.read_setup,
    guesses=options.guesses,
    canonical=options.canonical,
    as_played=options.as_played,
)
