"""The naive engine with one mistake at a time, of the kinds that authors of apps make. None is a house rule."""

from ..served import Bugs
from .naive import Naive, held, number

BUGS = bug = Bugs()


@bug("dice.ascending")
class AnyHigherNumberFits(Naive):
    def misfit(self, die, line, last):
        return super().misfit(die, line, max(last, number(die) - 1))


@bug("dice.ascending")
class SixNeverFits(Naive):
    def misfit(self, die, line, last):
        return super().misfit(die, line, last) or ("wrong-number" if number(die) == 6 else None)


@bug("dice.ascending")
class AnyNumberOpensALine(Naive):
    def misfit(self, die, line, last):
        return super().misfit(die, line, last) if last else None


@bug("dice.first-stays")
class SecondDieSharesTheSpace(Naive):
    def misfit(self, die, line, last):
        return super().misfit(die, line, last - (number(die) == last))


@bug("dice.ascending")
class PlaysADieWhateverItShows(Naive):
    def holds(self, s, m):
        return any(die[0] == m["die"][0] for die in held(s, m))

    def lift(self, s, m):
        same = [die for die in held(s, m) if die[0] == m["die"][0]]
        held(s, m).remove(m["die"] if m["die"] in same else same[0])


@bug("dice.ascending", "dice.set")
class EqualDiceLeaveTogether(Naive):
    def lift(self, s, m):
        held(s, m)[:] = [die for die in held(s, m) if die != m["die"]]


@bug("dice.ascending", "dice.set")
class FirstDieOfTheColourLeaves(Naive):
    def lift(self, s, m):
        held(s, m).remove(next(die for die in held(s, m) if die[0] == m["die"][0]))


@bug("dice.misplay")
class MisplayedDieIsLost(Naive):
    def refuse(self, s, m, code):
        if code in ("space-taken", "wrong-number"):
            self.lift(s, m)
        return super().refuse(s, m, code)


@bug("dice.misplay")
class MisplayedDieIsRolled(Naive):
    def refuse(self, s, m, code):
        if code == "wrong-number":
            self.lift(s, m)
            held(s, m).extend(self.rolled([m["die"]]))
        return super().refuse(s, m, code)


@bug("dice.roll-all")
class RollChangesColours(Naive):
    def rolled(self, dice):
        return super().rolled([self.rng.choice("RGBY") for _ in dice])


@bug("dice.roll-all")
class RollsAtMostSix(Naive):
    def rolled(self, dice):
        return super().rolled(dice[:6]) + dice[6:]


@bug("dice.roll-all")
class RollsFromZero(Naive):
    def rolled(self, dice):
        return [f"{die[0]}{self.rng.randrange(6)}" for die in dice]


@bug("dice.roll-all")
class RollsForEveryone(Naive):
    def do_roll(self, s, m):
        for seat in range(len(s["players"])):
            super().do_roll(s, {**m, "player": seat})


@bug("dice.roll-all")
class RollChangesNothing(Naive):
    def rolled(self, dice):
        return [die if number(die) else f"{die}1" for die in dice]


@bug("dice.roll-all", "dice.no-turns")
class FittingDiceStayOutOfTheRoll(Naive):
    def do_roll(self, s, m):
        held(s, m)[:] = [die if number(die) == s["board"][die[0]] + 1 else self.rolled([die])[0] for die in held(s, m)]


@bug("dice.no-turns", roll="stuck")
class AnyonesDieStopsARoll(Naive):
    def can_play(self, s, m):
        return any(Naive.can_play(self, s, {"player": seat}) for seat in range(len(s["players"])))


@bug("dice.end")
class PlayGoesOnAfterTheEnd(Naive):
    def frozen(self, s, m):
        return s["over"] and m["do"] != "play"


@bug("dice.end")
class FullLineEndsTheRound(Naive):
    def finish(self, s, m):
        if number(m["die"]) == 6 or not held(s, m):
            self.do_call(s, m)


@bug("dice.end", ending="on-call")
class CallsWithOneDieLeft(Naive):
    def why_not_call(self, s, m):
        return "dice-left" if len(held(s, m)) > 1 else None


@bug("dice.draw", "dice.set")
class SixDiceEach(Naive):
    def share(self, players):
        return 6


@bug("dice.set", "dice.draw")
class ColoursDrawnAtRandom(Naive):
    def bag(self):
        return self.rng.choices("RGBY", k=24)


@bug("dice.score")
class CallerGetsTheLargestHand(Naive):
    def scores(self, counts):
        return [max(each["dice"] for each in counts) if count.get("out") else -count["dice"] for count in counts]


@bug("dice.score", ending="on-call")
class EveryEmptyHandCollects(Naive):
    def scores(self, counts):
        return super().scores([{**count, "out": not count["dice"]} for count in counts])


@bug("dice.match")
class FirstOfEqualLeadersWins(Naive):
    def leaders(self, totals):
        return super().leaders(totals)[:1]


@bug("dice.no-turns", "dice.roll-all")
class StuckWhenNothingFits(Naive):
    def stuck(self, s):
        return not s["over"] and not any(self.can_play(s, {"player": seat}) for seat in range(len(s["players"])))
