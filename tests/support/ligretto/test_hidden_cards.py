"""No hidden card decides what a seat may do."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import ligretto_spec as ls
from ligretto_spec import testing


def with_hidden_cards_shuffled(player, rng):
    cards = [*player.stack[:-1], *player.discard[:-1], *player.hand]
    rng.shuffle(cards)
    stack = (*(cards.pop() for _ in player.stack[:-1]), *player.stack[-1:])
    discard = (*(cards.pop() for _ in player.discard[:-1]), *player.discard[-1:])
    return replace(player, stack=stack, discard=discard, hand=tuple(cards))


@given(st.data(), testing.rule_sets(), st.randoms(use_true_random=True))
def test_legal_moves_depend_only_on_the_view(data, rules, rng):
    position = data.draw(testing.positions(rules))
    other = replace(position, players=tuple(with_hidden_cards_shuffled(each, rng) for each in position.players))
    seat = rng.randrange(len(position.players))
    assert ls.view(rules, other, seat) == ls.view(rules, position, seat)
    assert ls.legal_moves(rules, other, seat) == ls.legal_moves(rules, position, seat)
