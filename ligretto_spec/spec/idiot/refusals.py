"""Every refusal, with the rule that it belongs to. The words are in the rule book."""

from ligretto_spec.spec.core.rulings import Refusal

ROUND_OVER = Refusal("round-over", "end.idiot")
NOT_YOUR_TURN = Refusal("not-your-turn", "turn.order")
WRONG_PHASE = Refusal("wrong-phase", "turn.order")

BAD_SWAP = Refusal("bad-swap", "setup.swap")

NO_CARDS = Refusal("no-cards", "play.same-rank")
NOT_AVAILABLE = Refusal("not-available", "deck.cards")
HAND_FIRST = Refusal("hand-first", "table.hand-first")
MIXED_RANKS = Refusal("mixed-ranks", "play.same-rank")
NOT_IN_SERIES = Refusal("not-in-series", "series.continue")
TOO_HIGH = Refusal("too-high", "special.lower")
TOO_LOW = Refusal("too-low", "play.equal-or-higher")

NO_CHANCE = Refusal("no-chance", "stuck.chance")
STOCK_EMPTY = Refusal("stock-empty", "stuck.chance")
PILE_EMPTY = Refusal("pile-empty", "stuck.pick-up")
MUST_PLAY = Refusal("must-play", "play.must")

MUST_TURN = Refusal("must-turn", "table.blind")
FACE_UP_FIRST = Refusal("face-up-first", "table.face-up")
EMPTY_SLOT = Refusal("empty-slot", "table.blind")
