"""Every refusal, with the rule that it belongs to. The words are in the rule book."""

from ligretto_spec.spec.core.rulings import Refusal

ROUND_OVER = Refusal("round-over", "stress.end")

NOT_AVAILABLE = Refusal("not-available", "stress.no-turns")
NO_SUCH_PILE = Refusal("no-such-pile", "stress.no-turns")
TOO_LATE = Refusal("too-late", "stress.too-late")
WRONG_NUMBER = Refusal("wrong-number", "stress.adjacent")

NO_MERGING = Refusal("no-merging", "stress.pairs")
NOT_A_TOP = Refusal("not-available", "stress.pairs")
NO_SUCH_SLOT = Refusal("no-such-slot", "stress.pairs")
RANKS_DIFFER = Refusal("ranks-differ", "stress.pairs")

TOPS_DIFFER = Refusal("tops-differ", "stress.call")
BAD_PICKUP = Refusal("bad-shuffle", "stress.call")

NOT_STUCK = Refusal("not-stuck", "stress.stuck")
BAD_GATHER = Refusal("bad-shuffle", "stress.gather")
