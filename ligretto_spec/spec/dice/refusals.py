"""Every refusal, with the rule that it belongs to. The words are in the rule book."""

from ligretto_spec.spec.core.rulings import Refusal

ROUND_OVER = Refusal("round-over", "dice.end")

NO_DICE = Refusal("no-dice", "dice.roll-all")
MUST_PLAY = Refusal("must-play", "dice.no-turns")
BAD_ROLL = Refusal("bad-roll", "dice.roll-all")

NOT_AVAILABLE = Refusal("not-available", "dice.ascending")
WRONG_COLOUR = Refusal("wrong-colour", "dice.ascending")
SPACE_TAKEN = Refusal("space-taken", "dice.first-stays")
WRONG_NUMBER = Refusal("wrong-number", "dice.ascending")

DICE_LEFT = Refusal("dice-left", "dice.end")
