"""A second engine, written from docs/formal/dice.md, that shares no code with the package."""

from typing import ClassVar

from ..served import Served


def number(die):
    return int(die[1:]) if die[1:] else None


def colours(dice):
    return sorted(die[0] for die in dice)


def held(s, m):
    return s["players"][m["player"]]["dice"]


class Naive(Served):
    defaults: ClassVar[dict] = {
        "game": "dice",
        "roll": {"kind": "any-time"},
        "ending": {"kind": "on-empty"},
        "win": {"kind": "rounds-each", "ties": "share", "rounds": 3},
    }

    def valid(self, s):
        hands, caller = [p["dice"] for p in s["players"]], s.get("caller")
        everything = colours(die for hand in hands for die in hand)
        return (
            2 <= len(hands) <= 4
            and all(last >= 0 and last + everything.count(colour) == 6 for colour, last in s["board"].items())
            and all(len(hand) <= 24 / len(hands) and len({len(die) for die in hand}) < 2 for hand in hands)
            and s["over"] == (caller is not None)
            and (caller is None or (caller in range(len(hands)) and not hands[caller]))
            and (self.kind("ending") == "on-call" or all(hand for seat, hand in enumerate(hands) if seat != caller))
        )

    def bag(self):
        return self.rng.sample("RGBY" * 6, 24)

    def share(self, players):
        return 24 // players

    def deal(self, players):
        bag, each = self.bag(), self.share(players)
        hands = [{"dice": bag[seat * each : (seat + 1) * each]} for seat in range(players)]
        return {"players": hands, "board": dict.fromkeys("RGBY", 0), "over": False}

    def misfit(self, die, line, last):
        if die[0] != line:
            return "wrong-colour"
        if number(die) <= last:
            return "space-taken"
        return "wrong-number" if number(die) > last + 1 else None

    def op_fits(self, request):
        die, top = request["card"], request["top"]
        return {"fits": not (self.misfit(die, top[0], number(top)) if top else self.misfit(die, die[0], 0))}

    def can_play(self, s, m):
        return any(number(die) and not self.misfit(die, die[0], s["board"][die[0]]) for die in held(s, m))

    def may_roll(self, s, m):
        if not held(s, m):
            return "no-dice"
        return "must-play" if self.kind("roll") == "stuck" and self.can_play(s, m) else None

    def why_not_roll(self, s, m):
        fallen = m.get("dice")
        sound = self.shuffles or (fallen and all(map(number, fallen)) and colours(fallen) == colours(held(s, m)))
        return self.may_roll(s, m) or (None if sound else "bad-roll")

    def rolled(self, dice):
        return [f"{die[0]}{self.rng.randint(1, 6)}" for die in dice]

    def do_roll(self, s, m):
        held(s, m)[:] = self.rolled(held(s, m)) if self.shuffles else m["dice"]

    def holds(self, s, m):
        return m["die"] in held(s, m)

    def why_not_play(self, s, m):
        die = m["die"]
        return self.misfit(die, die[0], s["board"][die[0]]) if number(die) and self.holds(s, m) else "not-available"

    def lift(self, s, m):
        held(s, m).remove(m["die"])

    def do_play(self, s, m):
        self.lift(s, m)
        s["board"][m["die"][0]] = number(m["die"])
        self.finish(s, m)

    def finish(self, s, m):
        if self.kind("ending") == "on-empty" and not held(s, m):
            self.do_call(s, m)

    def why_not_call(self, s, m):
        return "dice-left" if held(s, m) else None

    def do_call(self, s, m):
        s.update(over=True, caller=m["player"])

    def legal(self, s, seat):
        moves = [{"do": "play", "player": seat, "die": die} for die in sorted(set(s["players"][seat]["dice"]))]
        moves += [{"do": "call", "player": seat}, {"do": "roll", "player": seat}]
        return [m for m in moves if self.why_not(s, m) in (None, "bad-roll")]

    def stuck(self, s):
        return False

    def counts(self, s):
        return [{"dice": len(p["dice"]), "out": seat == s.get("caller")} for seat, p in enumerate(s["players"])]

    def scores(self, counts):
        return [sum(each["dice"] for each in counts) if count.get("out") else -count["dice"] for count in counts]

    def due(self, rounds, totals):
        return len(rounds) >= self.rules["win"]["rounds"] * (len(totals) if self.kind("win") == "rounds-each" else 1)
