"""The rules that a checker may fairly blame for a fault in each method of the naive engines.

The table is model-labelled, from the engines and the rule books, before any report was seen. Only these methods are
mutated: the others load, write, validate, list legal moves or choose a random order.
"""

FITS = "centre.opens-with-one centre.same-colour centre.ascending centre.complete"
LATE = "collision.too-late collision.one-stays"
FLIP = "hand.flip hand.short"
BUILT = "build.colour build.descending"
STUCK = "stalemate.when stalemate.building"
SETUP = "setup.stack setup.row setup.hand"

LIGRETTO = {
    "number": f"deck.order {FITS}",
    "opens": "centre.opens-with-one",
    "completes": "centre.complete score.round",
    "same_colour": "centre.same-colour",
    "one_higher": "centre.ascending",
    "misfit fits": FITS,
    "takers": f"{LATE} {STUCK}",
    "wanted": STUCK,
    "settle": "row.refill end.call",
    "fill draw": "row.refill row.top-only",
    "is_out why_not_call do_call": "end.call",
    "end": "end.call stalemate.dead stalemate.remedy",
    "in_play": "play.sources row.top-only build.sources",
    "released": "play.from-stack",
    "pile": "centre.shared collision.too-late",
    "why_not_play": "play.sources play.from-stack row.top-only centre.shared centre.opens-with-one",
    "why_not_on": f"{FITS} {LATE} misplay.penalty",
    "do_play": f"{FITS} {LATE} centre.shared play.sources misplay.penalty",
    "new_pile": "centre.opens-with-one",
    "detour": LATE,
    "land": "centre.opens-with-one centre.ascending play.sources row.refill end.call stalemate.remedy",
    "take": "play.sources misplay.penalty",
    "put": "centre.opens-with-one centre.ascending centre.shared",
    "end_singles": "stalemate.remedy",
    "is_misplay": "misplay.penalty collision.too-late",
    "penalise": "misplay.penalty row.refill",
    "tuck fine": "misplay.penalty",
    "why_not_race": "collision.one-hand",
    "order collide bounced": "collision.one-stays",
    "race_turn": "collision.one-stays end.frozen",
    "do_race": "collision.one-stays collision.one-hand",
    "plays held": "hand.flip hand.recycle",
    "flip_count": "hand.flip stalemate.remedy",
    "top_up": "hand.short",
    "packet lay turn why_not_flip do_flip": FLIP,
    "gather why_not_recycle do_recycle": "hand.recycle",
    "why_not_refill": "row.refill row.top-only",
    "do_refill": "row.refill end.call",
    "contrasts": "build.colour",
    "descends": "build.descending",
    "clash built_on": BUILT,
    "builds_from": "build.allowed build.sources stalemate.building",
    "movable": "build.sources build.run",
    "may_start_pile": "build.gap",
    "why_not_build": f"build.allowed build.sources build.run build.gap {BUILT}",
    "builds rows": "stalemate.building",
    "lift shift": "build.allowed build.sources build.run",
    "do_build": "build.allowed build.sources build.no-penalty row.refill end.call",
    "shows row_helps stack_helps can_go_on stuck why_not_stalemate": STUCK,
    "useful": f"{STUCK} stalemate.dead",
    "hope hopeless": "stalemate.dead",
    "reshuffle rotate_hand rotate_stack remedied_seats remedy": "stalemate.remedy",
    "do_stalemate": "stalemate.when stalemate.remedy stalemate.dead",
    "deck": f"deck.cards {SETUP}",
    "slots": "setup.row",
    "deal_player deal": SETUP,
    "landed count score": "score.round",
    "totals due leaders winners": "match.win",
    "frozen": "end.frozen",
}

FIT = "play.equal-or-higher special.reset special.burn special.lower"
SERIES = "series.continue series.no-specials series.end"
FOLLOW = "table.follow-up table.race"
BURN = "special.burn special.four"
TAKE = "stuck.pick-up stuck.chance table.blind table.face-up"

IDIOT = {
    "next onward": "turn.order",
    "deal": "setup.deal setup.start setup.swap",
    "key starter": "setup.start",
    "give": f"turn.order setup.start setup.swap {FOLLOW} {SERIES}",
    "lift": "play.same-rank table.face-up table.blind stuck.chance",
    "take": f"{TAKE} turn.order",
    "lay": f"play.same-rank play.equal-or-higher draw.refill turn.order {BURN}",
    "four": "special.four",
    "due burn": BURN,
    "refill": "draw.refill",
    "then": f"turn.order end.out {BURN} {SERIES} {FOLLOW}",
    "leave": "end.out end.idiot",
    "offer": f"{FOLLOW} turn.order",
    "misfit": FIT,
    "source out_of_source": "table.hand-first table.face-up",
    "able": "play.must stuck.chance stuck.pick-up",
    "ladder continues open": SERIES,
    "why_not": f"turn.order end.idiot setup.swap play.must {FOLLOW} {SERIES}",
    "why_not_swap": "setup.swap",
    "do_swap": "setup.swap setup.start",
    "why_not_play": "play.same-rank play.equal-or-higher table.hand-first deck.cards",
    "mixed": "play.same-rank",
    "unfit": f"{FIT} {SERIES}",
    "why_not_chance": "stuck.chance play.must",
    "do_chance": "stuck.chance",
    "adds do_pick_up": "stuck.pick-up table.face-up",
    "why_not_pick_up": "stuck.pick-up play.must table.blind table.face-up",
    "why_not_blind": "table.blind table.hand-first table.face-up",
    "why_not_follow": "table.blind table.follow-up",
    "do_play": "play.same-rank play.equal-or-higher",
    "turn_over": "stuck.chance table.blind",
    "do_blind": "table.blind",
    "matches mismatch do_follow": FOLLOW,
    "do_pass": "series.end table.follow-up",
    "op_winners": "end.idiot",
}

DICE = {
    "share deal": "dice.draw",
    "misfit op_fits": "dice.ascending dice.first-stays",
    "can_play may_roll": "dice.no-turns dice.roll-all",
    "why_not_roll": "dice.no-turns dice.roll-all",
    "rolled do_roll": "dice.roll-all",
    "holds lift": "dice.ascending",
    "why_not_play": "dice.ascending dice.first-stays dice.misplay",
    "do_play": "dice.ascending dice.end",
    "finish why_not_call do_call frozen": "dice.end",
    "counts scores": "dice.score",
    "due leaders op_winners": "dice.match",
}

STRESS = {
    "fits": "stress.adjacent",
    "draw fill": "stress.refill stress.deal",
    "slot_for": "stress.refill stress.pairs stress.deal",
    "lay turn_up": "stress.turn-up stress.lone stress.deal",
    "lone": "stress.lone",
    "restart": "stress.deal stress.call stress.gather stress.turn-up",
    "halves deal": "stress.deal",
    "source": "stress.no-turns stress.pairs",
    "why_not_play": "stress.no-turns stress.adjacent stress.too-late",
    "takes": "stress.adjacent stress.too-late",
    "land": "stress.no-turns stress.adjacent",
    "is_out frozen": "stress.end",
    "do_play": "stress.no-turns stress.adjacent stress.refill stress.end",
    "why_not_merge join": "stress.pairs",
    "do_merge": "stress.pairs stress.refill",
    "equal_tops why_not_call": "stress.call stress.missed",
    "taker taken do_call": "stress.call",
    "can_draw can_play can_call stuck": "stress.stuck",
    "must_gather why_not_stalemate gathered do_stalemate": "stress.stuck stress.gather stress.turn-up",
    "counts scores due leaders op_winners": "stress.score",
}

FAIR = {
    game: {method: rules.split() for methods, rules in table.items() for method in methods.split()}
    for game, table in {"ligretto": LIGRETTO, "idiot": IDIOT, "dice": DICE, "stress": STRESS}.items()
}
CONSERVATION = {"ligretto": "deck.cards", "idiot": "deck.cards", "dice": "dice.set", "stress": "stress.deck"}
"""Also fair for a mutant that loses or doubles a card."""
