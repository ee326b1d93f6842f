"""Count the planted bugs that live games alone show: `python -m tests.score.live`."""

from ligretto_spec.conformance.check.run import LIVE_MOVES
from ligretto_spec.conformance.clients.client import connect
from ligretto_spec.conformance.clients.process import TIMEOUT
from ligretto_spec.conformance.judge import Judge
from ligretto_spec.conformance.live.pool import LivePool
from ligretto_spec.protocol import registry
from tests.engines.deep_bugs import DEEP_BUGS
from tests.engines.dice.bugs import BUGS as DICE
from tests.engines.idiot.bugs import BUGS as IDIOT
from tests.engines.ligretto.bugs import BUGS as LIGRETTO
from tests.engines.live import Live
from tests.engines.stress.bugs import BUGS as STRESS

PLANTED = {
    "ligretto": LIGRETTO | DEEP_BUGS["ligretto"],
    "idiot": IDIOT | DEEP_BUGS["idiot"],
    "dice": DICE,
    "stress": STRESS,
}
OF_THE_MATCH = ("match.win", "dice.match")
"""No round can show these. The op `winners` does."""


class Found(Exception):
    pass


class Impatient(LivePool):
    def _keep(self, judge, seen):
        if judge.outcome(seen).failed:
            raise Found


def is_found(game, bug):
    engine = bug.engine(bug.under, rulings=False)
    with connect(Live(engine), game, TIMEOUT) as client:
        try:
            Impatient(client, seed=0).play(Judge(registry.any_rules(engine.rules), client.hello.limits), LIVE_MOVES)
        except Found:
            return True
    return False


def main():
    for game, planted in PLANTED.items():
        bugs = {name: bug for name, bug in planted.items() if getattr(bug, "rules", [""])[0] not in OF_THE_MATCH}
        missed = [name for name, bug in bugs.items() if not is_found(game, bug)]
        print(f"{game}: {len(bugs) - len(missed)} of {len(bugs)}. Missed: {' '.join(missed)}", flush=True)


if __name__ == "__main__":
    main()
