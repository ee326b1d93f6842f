"""Questions about cards that go to the centre."""

from random import Random

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.core.cards import names
from ligretto_spec.spec.ligretto.rules import Rules

from .draft import IN_PLAY, Draft, Miss, face, keeps_gaps, outlasts_a_stack, run_of
from .tables import table


def play(seat: int, card: str, onto: str | None) -> Data:
    """The move."""
    return {"do": "play", "player": seat, "card": card, "onto": onto}


def any_seat(rng: Random, players: int) -> int:
    """A seat; the last is the likeliest to be forgotten."""
    return players - 1 if rng.random() < 0.25 else rng.randrange(players)


def any_height(rules: Rules, rng: Random, spare: int = 1) -> int:
    """The height of a pile that can take so many more cards; often the lowest or the highest."""
    most = rules.deck.ranks - spare
    if most < 1:
        raise Miss
    return rng.choice([1, most, rng.randint(1, most), rng.randint(1, most)])


def _near_miss(rules: Rules, rng: Random, suit: str, height: int) -> str:
    """A card that all but fits a pile of this suit and height, or all but opens one if the height is 0."""
    other = rng.choice([each for each in rules.deck.suits if each != suit])
    anywhere = rng.randrange(rules.deck.ranks)
    choices = [(other, height)] * 3 + [(suit, height + step) for step in (1, 1, -1, -1, -2, 2)]
    choices += [(suit, 0), (suit, -1), (suit, anywhere), (other, 0), (other, anywhere), (other, height - 1)]
    colour, index = rng.choice(choices)
    return run_of(rules, colour)[index % rules.deck.ranks]


def fits(rules: Rules, rng: Random, players: int) -> Data:
    """A card that fits a top, or nearly."""
    suit, height = rng.choice(rules.deck.suits), rng.randint(0, rules.deck.ranks)
    run = run_of(rules, suit)
    card = run[height % len(run)] if rng.random() < 0.35 else _near_miss(rules, rng, suit, height)
    return {"op": "fits", "card": card, "top": run[height - 1] if height else None}


def aimed(
    rules: Rules, rng: Random, players: int, *, fitting: bool, source: str = "", opening: float = 0.25
) -> tuple[Draft, Data]:
    """A position, and a play of a card in play that fits or nearly fits."""
    seat, suit = any_seat(rng, players), rng.choice(rules.deck.suits)
    height = 0 if rng.random() < opening else any_height(rules, rng, spare=int(fitting))
    card = run_of(rules, suit)[height] if fitting else _near_miss(rules, rng, suit, height)
    twins = [(suit, height or rng.randint(1, rules.deck.ranks))] * (rng.random() < 0.25)
    draft = table(rules, rng, players, [(suit, height)] * bool(height) + twins, [(seat, card)])
    onto = draft.centre[0][-1] if height else None
    rng.shuffle(draft.centre)
    draft.bring(seat, card, source or rng.choice(IN_PLAY), rng.randrange(60))
    return draft, play(seat, card, onto)


def landing(rules: Rules, rng: Random, players: int) -> Data:
    """A card that fits, from anywhere in play."""
    draft, move = aimed(rules, rng, players, fitting=True)
    return draft.play(move)


def from_the_stack(rules: Rules, rng: Random, players: int) -> Data:
    """The stack's top, as often a 1 as not."""
    draft, move = aimed(rules, rng, players, fitting=rng.random() < 0.85, source="stack", opening=0.5)
    return draft.play(move)


def from_the_row(rules: Rules, rng: Random, players: int) -> Data:
    """A row card, perhaps with a refill after it, or with the card that replaces it played next."""
    draft, move = aimed(rules, rng, players, fitting=True, source="row")
    seat, after = move["player"], rules.deck.after.get(move["card"])
    slot = next((slot for slot, pile in enumerate(draft.players[seat]["row"]) if move["card"] in pile), 0)
    if rng.random() < 0.6:
        return draft.play(move)
    moves = [move, {"do": "refill", "player": seat, "slot": slot}][: 1 + keeps_gaps(rules)]
    if after and draft.holds(seat, after):
        draft.bring(seat, str(after), "stack")
        moves.append(play(seat, str(after), f"{move['card']}@{seat}"))
    return draft.play(*moves)


def misplay(rules: Rules, rng: Random, players: int) -> Data:
    """A card that nearly fits, at times twice over."""
    draft, move = aimed(rules, rng, players, fitting=False)
    return draft.play(*[move] * rng.choice([1, 1, 1, 1, 1, 2]))


def crowded_centre(rules: Rules, rng: Random, players: int) -> Data:
    """A 1, or a card for the last pile, when nearly all the 1s are out."""
    seat, suit = any_seat(rng, players), rng.choice(rules.deck.suits)
    run = run_of(rules, suit)
    piles = [(each, 1) for each in rules.deck.suits for _ in range(players - (each == suit))]
    rng.shuffle(piles)
    piles = piles[: rng.choice([len(piles), len(piles), 8, 12, 16, 20])]
    draft = table(rules, rng, players, piles, [(seat, run[0])], others=0)
    onto = None if rng.random() < 0.7 else draft.centre[-1][-1]
    card = run_of(rules, onto[0])[1] if onto else run[0]
    draft.bring(seat, card, rng.choice(IN_PLAY))
    return draft.play(play(seat, card, onto))


def out_of_play(rules: Rules, rng: Random, players: int) -> Data:
    """A card that is covered or in the hand, and perhaps in play at another seat."""
    draft, move = aimed(rules, rng, players, fitting=rng.random() < 0.85)
    seat, card = move["player"], move["card"]
    source = rng.choice(["hand", "stack", "discard"])
    nearest, lowest = int(source != "hand"), len(draft.players[seat][source]) - 1
    draft.bring(seat, card, source, depth=max(nearest, rng.choice([0, 0, 0, 2, lowest])))
    if source == "hand" and rng.random() < 0.5:
        draft.resize(seat, "discard", 0)
    if rng.random() < 0.3 and draft.holds(other := (seat + 1) % players, card):
        draft.bring(other, card, rng.choice(IN_PLAY))
    return draft.play(move)


def no_such_pile(rules: Rules, rng: Random, players: int) -> Data:
    """A play onto a card that is not in the centre."""
    draft, move = aimed(rules, rng, players, fitting=True, opening=0)
    if rng.random() < 0.5:
        return draft.play({**move, "onto": f"{face(move['onto'])}@{rng.randrange(players)}"})
    draft.take_back(next(pile for pile in draft.centre if move["onto"] in pile))
    return draft.play(move)


def late(rules: Rules, rng: Random, players: int) -> Data:
    """A play onto a card that has been covered since, with or without another pile that takes it."""
    seat, suit, seen = any_seat(rng, players), rng.choice(rules.deck.suits), any_height(rules, rng)
    height = min(rules.deck.ranks, seen + rng.choice([1, 1, 1, 2, 3]))
    run = run_of(rules, suit)
    card = rng.choice([run[seen]] * 5 + [run[height % len(run)], _near_miss(rules, rng, suit, seen)])
    twins = [(suit, seen)] * min(players - 1, rng.choice([0, 1, 1, 2, 3]))
    draft = table(rules, rng, players, [(suit, height), *twins], [(seat, card)])
    onto = draft.centre[0][seen - 1]
    rng.shuffle(draft.centre)
    draft.bring(seat, card, rng.choice(IN_PLAY), rng.randrange(60))
    return draft.play(play(seat, card, onto))


def chain(rules: Rules, rng: Random, players: int) -> Data:
    """Two or three cards in a row: from one discard, from one stack, or from anyone anywhere."""
    suit, length = rng.choice(rules.deck.suits), min(rng.randint(2, 3), rules.deck.ranks)
    height = rng.randint(0, rules.deck.ranks - length)
    cards, seat = run_of(rules, suit)[height : height + length], any_seat(rng, players)
    source = rng.choice(["discard", "discard", "stack", ""])
    seats = [seat if source else rng.randrange(players) for _ in cards]
    draft = table(rules, rng, players, [(suit, height)] * bool(height), zip(seats, cards, strict=True))
    onto, moves = draft.centre[0][-1] if height else None, []
    for depth, (seat, card) in enumerate(zip(seats, cards, strict=True)):
        draft.bring(seat, card, source or IN_PLAY[depth], depth=depth if source else 0)
        moves.append(play(seat, card, onto))
        onto = f"{card}@{seat}"
    return draft.play(*moves)


def last_cards(rules: Rules, rng: Random, players: int) -> Data:
    """A play or a misplay with a stack of two, one or none, and perhaps a call or another card after it."""
    source = rng.choice(["row", "row", "stack", "stack", "discard"])
    draft, move = aimed(rules, rng, players, fitting=rng.random() < 0.8, source=source)
    seat = move["player"]
    none_left = source != "stack" and outlasts_a_stack(rules)
    draft.resize(seat, "stack", rng.choice([1, 1, 1, 2, 0 if none_left else 1]))
    more = [{"do": do, "player": who} for do, who in (("call", seat), ("flip", (seat + 1) % players))]
    return draft.play(move, *more[: rng.choice([0, 0, 0, 1, 2])])


def race(rules: Rules, rng: Random, players: int) -> Data:
    """Equal cards for one pile, or 1s; with times, a second pile, a stray card or a last stack card."""
    suit, seats = (
        rng.choice(rules.deck.suits),
        rng.sample(range(players), min(players, rng.choice([2, 3, 3, 4]))),
    )
    height = 0 if rng.random() < 0.15 else any_height(rules, rng)
    card = run_of(rules, suit)[height]
    cards = [card if rng.random() < 0.85 else _near_miss(rules, rng, suit, height) for _ in seats]
    twins = bool(height) and rng.random() < 0.35
    draft = table(rules, rng, players, [(suit, height)] * (bool(height) + twins), zip(seats, cards, strict=True))
    tops = [pile[-1] for pile in draft.centre[: 1 + twins]] if height else [None]
    timed, plays = rng.choice([1, 1, 0.5, 0.5, 0.5, 0]), []
    for seat, own in zip(seats, cards, strict=True):
        draft.bring(seat, own, rng.choice(IN_PLAY), rng.randrange(60))
        if rng.random() < 0.15:
            draft.resize(seat, "stack", 1)
        at = {"at": rng.choice([0, 90, 100, 100, 100, 120, rng.randrange(2000)])} if rng.random() < timed else {}
        plays.append({"player": seat, "card": own, "onto": tops[-1] if rng.random() < 0.3 else tops[0], **at})
    if rng.random() < 0.12:
        again = rng.choice(seats)
        plays.insert(
            rng.randint(0, len(plays)), {"player": again, "card": _second_card(draft, again, plays), "onto": None}
        )
    return draft.play({"do": "race", "plays": plays})


def _second_card(draft: Draft, seat: int, plays: list[Data]) -> str:
    """A 1 that a seat has in play beside its card in the race."""
    (first,) = (each["card"] for each in plays if each["player"] == seat)
    ones = [
        card
        for card in names(draft.rules.deck.cards[:: draft.rules.deck.ranks])
        if card != first and draft.holds(seat, card)
    ]
    if not ones:
        raise Miss
    draft.bring(seat, ones[0], "row" if first in draft.players[seat]["discard"] else "discard")
    return ones[0]


def loose_race(rules: Rules, rng: Random, players: int) -> Data:
    """Cards for different piles at once, at times from one seat, or with a stack about to run out."""
    draft, first = aimed(rules, rng, players, fitting=True)
    seat = first["player"] if rng.random() < 0.35 else (first["player"] + rng.randrange(1, players)) % players
    one = run_of(rules, rng.choice(rules.deck.suits))[0]
    if (seat, one) == (first["player"], first["card"]):
        raise Miss
    draft.bring(seat, one, "discard" if first["card"] not in draft.players[seat]["discard"] else "row")
    if rng.random() < 0.6:
        draft.resize(first["player"], "stack", 1)
    plays = [{key: value for key, value in move.items() if key != "do"} for move in (first, play(seat, one, None))]
    return draft.play({"do": "race", "plays": plays[:: rng.choice([1, 1, -1])]})
