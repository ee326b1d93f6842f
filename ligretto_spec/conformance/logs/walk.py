"""One reading of a log under one judge: follow the game from line to line, and judge each claim."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ligretto_spec.conformance import shuffles
from ligretto_spec.conformance.clients.hello import Hello
from ligretto_spec.conformance.clients.replies import Reply, read_reply
from ligretto_spec.conformance.judge import OVER, Observation, Outcome
from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.values import read_move, read_position
from ligretto_spec.spec.core.errors import InvalidInput, counted, error_context, quoted
from ligretto_spec.support.contents import PLAYERS, Contents, contents_of, pieces_in
from ligretto_spec.support.places import Place, places_of

from .claims import LATE, NEEDS_ORDER, Claim, LogJudge
from .owners import aimed
from .sample import LogPool
from .source import Entry, Log


class Walk:
    """Where the game stands after the lines so far. `pool` has the evidence."""

    def __init__(self, log: Log, hello: Hello, judge: LogJudge) -> None:
        self.log, self.judge, self.pool = log, judge, LogPool(hello)
        self._game, self._rules, self._places = judge.game, judge.rules, places_of(judge.game)
        self._position: Any = None
        """`None` outside a round, and from a wrong step that left no valid position to the next round."""
        self._in_round = False
        self._seen_at = self._unseen_since = ""
        self._rounds: list[tuple[int, ...] | None] = []
        """The scores of the match, with `None` for a round whose scores are not known."""
        self._scores: tuple[int, ...] | None = None
        """What the app has claimed for this round."""
        self._is_counted = True
        self._unchecked, self._not_dealt = _Places(), _Places()
        self._deals: list[Contents] = []
        """The first few right deals, all at one size of table."""

    def lines(self) -> Iterator[Entry]:
        """Read on, and stop after each entry."""
        for entry in self.log.entries(self._rules):
            with error_context(entry.place):
                self._read(entry)
            yield entry

    def notes(self) -> Iterator[str]:
        """What was left unchecked."""
        yield from self.log.notes
        if self._not_dealt.count:
            yield f"{self._not_dealt.words('round')} did not start from a deal."
        if len(self._deals) == shuffles.FEWEST_DEALS and not self.log.record:
            yield from shuffles.notes_on(self.judge, self._deals)
        if self._unchecked.count:
            yield (
                f"{self._unchecked.words('claim')} could not be checked, as the position or the scores before it "
                "were not known. After a wrong step with no valid position, checking goes on from the next round."
            )

    def _read(self, entry: Entry) -> None:
        data = entry.data
        if not data:
            self._rounds, self._position, self._in_round, self._is_counted = [], None, False, True
        elif data.get("move") is not None:
            self._move(entry)
        elif data.get("position") is not None:
            self._start(entry)
        if data.get("scores") is not None:
            self._score(entry)
        if data.get("winners") is not None:
            self._winners(entry)

    def _claim(self, entry: Entry, op: str, **fields: Any) -> Claim:
        fields |= {"unseen_since": self._unseen_since, "in_record": bool(self.log.record)}
        return Claim(op, line=entry.line, place=entry.place, **fields)

    def _reply(self, claim: Claim, key: str, entry: Entry) -> Reply:
        reply = read_reply(self._game, self._rules, claim, {key: entry.data[key]})
        if reply.trouble and not ("final-position" in self.judge.limits.lacks and reply.contents.get(OVER) is True):
            raise InvalidInput(reply.what)
        return reply

    def _judge(self, claim: Claim, reply: Reply) -> None:
        self.pool.add(self.judge, self.judge.judged(Observation(claim, reply)))

    def _start(self, entry: Entry) -> None:
        self._count_round()
        self._in_round, self._is_counted, self._scores = True, False, None
        self._seen_at, self._unseen_since, self._position = entry.place, "", None
        reply = self._reply(self._claim(entry, "deal"), "position", entry)
        players = reply.contents.get(PLAYERS, 0)
        if any(scores and len(scores) != players for scores in self._rounds[-1:]):
            self._rounds = []
        deal = self._deal(entry, reply) if players in self._game.seats(self._rules) else None
        try:
            with error_context("position"):
                self._position = read_position(self._game, self._rules, json.loads(reply.text)["position"])
        except InvalidInput:
            if not (deal and deal.failed):
                raise
        if deal:
            self.pool.add(self.judge, deal)
            is_alike = all(each[PLAYERS] == players for each in self._deals[:1])
            if deal.passed and is_alike and len(self._deals) < shuffles.FEWEST_DEALS:
                self._deals.append(reply.contents)
        elif None not in self._rounds:
            self._not_dealt.add(entry)

    def _deal(self, entry: Entry, reply: Reply) -> Outcome | None:
        """The outcome of a first position as a deal, unless it is none: a log may begin in the middle of a round."""
        players = reply.contents[PLAYERS]
        rounds = tuple(filter(None, self._rounds)) if self._game.handicapped_deal else ()
        outcome = self.judge.judged(Observation(self._claim(entry, "deal", players=players, rounds=rounds), reply))
        if outcome.passed:
            return outcome
        shared, dealt = Place(self._places.shared), contents_of(self._places, self._game.deal(self._rules, players, 0))
        got, usual = (pieces_in(self._places, {shared: each[shared]}).total() for each in (reply.contents, dealt))
        is_under_way = got > usual or any(each.place == shared for each in outcome.wrong)
        return None if is_under_way or self.log.record or None in self._rounds else outcome

    def _move(self, entry: Entry) -> None:
        if not self._in_round:
            raise InvalidInput('a move comes before any round. Start each round with a line {"position": ...}.')
        if not isinstance(legal := entry.data.get("legal"), bool | None):
            raise InvalidInput(f"legal: expected true or false, not {quoted(legal)}.")
        claims = [self._claim(entry, "play", position=self._position, moves=(each,)) for each in self._moves(entry)]
        shown = Reply() if entry.data.get("position") is None else self._reply(claims[0], "position", entry)
        if self._position is None:
            self._unchecked.add(entry)
            return
        rulings = [{"legal": legal is not False}]
        reply = Reply(contents=shown.contents, rulings=rulings, text=shown.text, trouble=shown.trouble, what=shown.what)
        with error_context("move"):
            outcomes = [self.judge.judged(Observation(claim, reply)) for claim in claims]
        outcome = min(outcomes, key=lambda each: len(each.wrong))
        if outcome.skipped == NEEDS_ORDER:
            raise InvalidInput(f"{NEEDS_ORDER}. Log either one.")
        self.pool.add(self.judge, outcome)
        if self.log.record:
            self._judge_racers(entry, outcome)
        self._position = self._after(outcome)
        self._scores = None if self._position is None or not self._position.over else self._scores
        self._seen_at, self._unseen_since = (entry.place, "") if shown.contents else (self._seen_at, self._seen_at)

    def _moves(self, entry: Entry) -> list[Any]:
        forms = [entry.data["move"]]
        if "owners" in self.judge.conformance.storage_entries:
            forms = list(aimed(forms[0], self._position, trusted="owners" not in self.judge.left_out))
        with error_context("move"):
            return [read_move(self._game, self._rules, form) for form in forms]

    def _judge_racers(self, entry: Entry, outcome: Outcome) -> None:
        """As in `replay`, a race of a record is at fault if a card in it is illegal and not merely beaten."""
        step = outcome.steps[-1]
        for index, ruling in enumerate(step.ruling.plays or ()):
            if not ruling.legal and ruling.code not in (*LATE, "round-over"):
                alone = self._claim(entry, "play", position=step.before, moves=(step.move.plays[index],))
                if self.judge.step(step.before, alone.moves[0]).ruling.code == ruling.code:
                    self._judge(alone, outcome.seen.reply)
                else:
                    plays = [{"legal": True} if each is ruling else {} for each in step.ruling.plays or ()]
                    self._judge(replace(alone, moves=(step.move,)), Reply(rulings=[{"legal": True, "plays": plays}]))

    def _after(self, outcome: Outcome) -> Any:
        """Our own position while the app agrees with it, since it has all that an app may leave out."""
        ours, reply = outcome.steps[-1].ruling.position, outcome.seen.reply
        if not reply.contents:
            return None if outcome.wrong and not self.log.record else ours
        if not outcome.wrong and ("hand-order" not in self.judge.limits.lacks or ours.over):
            return ours
        with suppress(InvalidInput):
            return read_position(self._game, self._rules, self._completed(outcome))
        return None

    def _completed(self, outcome: Outcome) -> Data:
        """The app's position, with ours for what it does not store."""
        ours = self._game.wire.write_position(outcome.steps[-1].ruling.position)
        theirs, wrong = outcome.seen.reply.to_json()["position"], {each.place for each in outcome.wrong}
        if outcome.seen.reply.trouble or PLAYERS in wrong:
            return dict(theirs)
        shared = (name for name in (*self._places.piles, *self._places.groups) if name in ours)
        agreed = {name: ours[name] for name in shared if Place(name) not in wrong}
        sent = {key: value for key, value in theirs.items() if value is not None or Place(key) in wrong}
        players = [own | given for own, given in zip(ours["players"], theirs["players"], strict=True)]
        return {**({} if OVER in wrong else ours), **sent, **agreed, "players": players}

    def _score(self, entry: Entry) -> None:
        claim = self._claim(entry, "score", position=self._position)
        reply = self._reply(claim, "scores", entry)
        if self._position is None or not self._game.scores:
            self._unchecked.add(entry)
        else:
            self._judge(claim, reply)
        scores = entry.data["scores"]
        players = len(scores if self._position is None else self._position.players)
        is_usable = len(scores) == players and players in self._game.seats(self._rules)
        self._scores = tuple(map(int, scores)) if is_usable and all(each == int(each) for each in scores) else None
        if not self._in_round:
            self._rounds.append(self._scores)

    def _count_round(self) -> None:
        """The app's own scores count if it gave any, so that a wrong score is not also a wrong winner."""
        if self._is_counted or not self._game.scores:
            return
        if self._scores or self._position is None:
            self._rounds.append(self._scores)
        elif self._position.over:
            self._rounds.append(tuple(self._game.scores(self._rules, self._position)))
        else:
            return
        self._is_counted = True

    def _winners(self, entry: Entry) -> None:
        self._count_round()
        if self._game.winners:
            claim = self._claim(entry, "winners", rounds=tuple(self._rounds))
            is_known = bool(self._rounds) and None not in self._rounds
        else:
            claim, is_known = self._claim(entry, "winners", position=self._position), self._position is not None
        reply = self._reply(claim, "winners", entry)
        if is_known:
            self._judge(claim, reply)
        else:
            self._unchecked.add(entry)
        if entry.data["winners"]:
            self._rounds, self._is_counted = [], True


class _Places:
    """How often something came, and where first."""

    def __init__(self) -> None:
        self.count, self._first = 0, ""

    def add(self, entry: Entry) -> None:
        self.count, self._first = self.count + 1, self._first or entry.place

    def words(self, noun: str) -> str:
        return f"{counted(self.count, noun)} ({'the first ' if self.count > 1 else ''}at {self._first})"
