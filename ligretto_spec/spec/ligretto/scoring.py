"""The score of a round, and the winners of a match."""

from collections import Counter
from collections.abc import Sequence

from ligretto_spec.spec.core.win import match_winners

from .policies.scoring import Count
from .position import Position
from .rules import Rules, check_table, seats


def counts(rules: Rules, position: Position) -> list[Count]:
    """What a score keeper notes of each seat. Finished piles count. Rules: score.round, centre.complete."""
    centre = Counter(card.owner for pile in position.centre for card in pile)
    tens = Counter(pile[-1].owner for pile in position.centre if len(pile) == rules.deck.ranks)
    return [
        Count(
            centre=centre[seat], stack=len(each.stack), tens=tens[seat], out=seat == position.caller, fines=each.fines
        )
        for seat, each in enumerate(position.players)
    ]


def scores(rules: Rules, position: Position) -> tuple[int, ...]:
    """Each seat's score for the round, as the cards lie now. Rules: score.round."""
    check_table(rules, position)
    return tuple(rules.scoring.score(count) for count in counts(rules, position))


def winners(rules: Rules, rounds: Sequence[Sequence[int]]) -> tuple[int, ...]:
    """The seats that have won the match, given each round's scores; none while it goes on. Rules: match.win."""
    sizes = seats(rules)
    return match_winners(rules.win, sizes, rounds)
