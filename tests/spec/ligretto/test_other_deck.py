"""A position that was made under other rules is refused. An error in a user's own policy is not mistaken for one."""

from dataclasses import dataclass

import pytest

import ligretto_spec as ls


@pytest.mark.parametrize(("dealt", "passed"), [("ligretto", "nerts"), ("nerts", "ligretto")])
@pytest.mark.parametrize(
    "call",
    [
        lambda *table: ls.judge(*table, ls.Flip(player=0)),
        lambda *table: ls.legal_moves(*table, 0),
        ls.is_stuck,
        ls.scores,
    ],
)
def test_a_position_of_another_deck(dealt, passed, call):
    position = ls.deal(ls.load_rules(dealt), 2)
    top = position.players[0].stack[-1]
    with pytest.raises(ls.InvalidInput) as raised:
        call(ls.load_rules(passed), position)
    assert str(raised.value) == (
        f"the position holds {top}, which the deck of these rules lacks. Pass the rules that it was made under."
    )


@pytest.mark.parametrize("pile", ["hand", "discard"])
def test_another_deck_is_seen_without_a_stack_too(pile):
    position = ls.read_sketch(ls.Rules(), {"players": [{"stack": [], "hand": [], "discard": [], pile: ["...", "G5"]}]})
    with pytest.raises(ls.InvalidInput, match="the position holds G5,"):
        ls.scores(ls.load_rules("nerts"), position)


@pytest.mark.parametrize(
    "sketch",
    [
        {"players": [{"stack": ["...", "G2"], "row": [["R10"]]}]},
        {"players": [{"stack": ["...", "G2"]}], "centre": [[f"R{rank}@1" for rank in range(1, 11)]]},
    ],
)
def test_a_position_of_a_longer_deck(sketch):
    position = ls.read_sketch(ls.Rules(), sketch)
    with pytest.raises(ls.InvalidInput, match=r"^the position holds R10, which the deck of these rules lacks"):
        ls.legal_moves(ls.Rules(deck=ls.Deck(ranks=9), building=ls.BuildDown()), position, 0)


def test_the_numbers_of_a_deck_are_an_ordinary_mapping():
    assert ls.Deck().number.get(ls.Card("G11")) is None
    with pytest.raises(KeyError):
        ls.Deck().number[ls.Card("G11")]


def test_a_fault_in_a_users_own_kind_reaches_the_caller():
    @dataclass(frozen=True, kw_only=True)
    class Faulty(ls.Misplay):
        kind: str = "test.faulty"

        def penalise(self, position, seat, card):
            raise KeyError("mine")

    rules = ls.Rules(misplay=Faulty())
    with pytest.raises(KeyError, match="mine"):
        ls.judge(rules, ls.read_sketch(rules, {"players": [{"row": ["G5"]}]}), ls.Play(player=0, card="G5", onto=None))


def test_a_fault_in_a_users_policy_reaches_the_caller():
    class Broken(ls.AnyFromStack):
        def allows(self, number):
            raise KeyError("my own fault")

    with pytest.raises(KeyError, match="my own fault"):
        ls.legal_moves(ls.Rules(stack_play=Broken()), ls.deal(ls.Rules(), players=2, seed=1), player=0)
