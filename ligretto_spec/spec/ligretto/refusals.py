"""Every refusal, with the rule that it belongs to. The words are in the rule book."""

from ligretto_spec.spec.core.rulings import Refusal

ROUND_OVER = Refusal("round-over", "end.frozen")

NOT_AVAILABLE = Refusal("not-available", "play.sources")
NOT_FROM_STACK = Refusal("not-from-stack", "play.from-stack")
NO_SUCH_PILE = Refusal("no-such-pile", "centre.shared")
TOO_LATE = Refusal("too-late", "collision.too-late")
LOST_THE_RACE = Refusal("too-late", "collision.one-stays")
TWO_HANDS = Refusal("two-hands", "collision.one-hand")

NEEDS_ONE = Refusal("needs-one", "centre.opens-with-one")
PILE_COMPLETE = Refusal("pile-complete", "centre.complete")
WRONG_COLOUR = Refusal("wrong-colour", "centre.same-colour")
WRONG_NUMBER = Refusal("wrong-number", "centre.ascending")
MISPLAYS = (NEEDS_ONE, PILE_COMPLETE, WRONG_COLOUR, WRONG_NUMBER)

HAND_EMPTY = Refusal("hand-empty", "hand.flip")
MUST_PLAY = Refusal("must-play", "hand.flip")
HAND_NOT_EMPTY = Refusal("hand-not-empty", "hand.recycle")
DISCARD_EMPTY = Refusal("discard-empty", "hand.recycle")
BAD_RECYCLE = Refusal("bad-shuffle", "hand.recycle")

NO_GAP = Refusal("no-gap", "row.refill")
STACK_EMPTY = Refusal("stack-empty", "row.refill")
STACK_NOT_EMPTY = Refusal("stack-not-empty", "end.call")

NOT_STUCK = Refusal("not-stuck", "stalemate.when")
BAD_RESHUFFLE = Refusal("bad-shuffle", "stalemate.remedy")

NO_BUILDING = Refusal("no-building", "build.allowed")
COVERED = Refusal("not-available", "build.run")
NOT_A_TOP = Refusal("not-available", "build.sources")
WRONG_SOURCE = Refusal("wrong-source", "build.sources")
NO_SUCH_SLOT = Refusal("no-such-slot", "build.allowed")
SAME_SLOT = Refusal("same-slot", "build.sources")
REFILL_ONLY = Refusal("refill-only", "build.gap")
BUILD_COLOUR = Refusal("build-colour", "build.colour")
BUILD_NUMBER = Refusal("build-number", "build.descending")
