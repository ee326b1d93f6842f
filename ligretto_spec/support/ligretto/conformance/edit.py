"""A question under change: a draft of its position, with the moves that must keep in step."""

from ligretto_spec.protocol.data import Data
from ligretto_spec.spec.ligretto.rules import Rules

from .draft import Draft, Miss, face, owner
from .fairness import plays_in


class Edit(Draft):
    """A copy of a question, to change."""

    def __init__(self, rules: Rules, request: Data) -> None:
        super().__init__(rules, request["position"])
        self.request = {key: value for key, value in request.items() if key != "counts"}
        self.moves: list[Data] = [
            {**move, "plays": [dict(play) for play in move["plays"]]} if "plays" in move else dict(move)
            for move in request.get("moves", ())
        ]
        self.plays = [play for move in self.moves for play in plays_in(move)]
        self.acts = [act for move in self.moves for act in move.get("plays", [move]) if "player" in act]
        """Whatever names a seat."""
        self.acts += [self.request] * ("player" in self.request)

    def done(self) -> Data:
        """The changed question. A shuffle that no longer has the right cards gets them."""
        for move in self.moves[:1]:
            pools = [player["hand"] + player["discard"] for player in self.players]
            if "hands" in move and [*map(sorted, move["hands"])] != [*map(sorted, pools)]:
                move["hands"] = [_mixed(pool) for pool in pools]
            if "hand" in move and sorted(move["hand"]) != sorted(discard := self.players[move["player"]]["discard"]):
                move["hand"] = _mixed(discard)
        return {**self.request, "position": self.json} | ({"moves": self.moves} if self.moves else {})

    def rename(self, seats: dict[int, int]) -> None:
        """Give centre cards, moves and the caller other seats."""

        def renamed(card: str) -> str:
            return f"{face(card)}@{seats.get(owner(card), owner(card))}"

        self.centre = [[renamed(card) for card in pile] for pile in self.centre]
        for act in self.acts:
            act["player"] = seats.get(act["player"], act["player"])
        for play in self.plays:
            play["onto"] = play["onto"] and renamed(play["onto"])
        if "caller" in self.state:
            self.state["caller"] = seats.get(self.state["caller"], self.state["caller"])

    def lift(self, seat: int, card: str) -> None:
        """Take a card from a seat, leaving its stack and row their sizes."""
        player = self.players[seat]
        pool = max(player["hand"], player["discard"], key=len)
        if not pool or any(act["player"] == seat and act.get("card") == card for act in self.acts):
            raise Miss
        self.swap(seat, card, pool, 0)
        self.pile_of(seat, card).remove(card)

    def hand_over(self, pile: list[str], index: int, seat: int) -> None:
        """Let another seat's card lie at a place in the centre."""
        old, new = pile[index], f"{face(pile[index])}@{seat}"
        if old != new:
            self.lift(seat, face(old))
            self.give(owner(old), [face(old)])
            pile[index] = new
            for play in self.plays:
                play["onto"] = new if play["onto"] == old else play["onto"]


def _mixed(cards: list[str]) -> list[str]:
    return cards[::2] + cards[1::2]
