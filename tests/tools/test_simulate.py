"""`ls.simulate`: its statistics, files, bots and workers."""

import csv
import gc
import io
import json
import statistics
import sys
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal

import pytest

import ligretto_spec as ls
from ligretto_spec.tools.simulate import files
from ligretto_spec.tools.simulate.estimates import Ratio, wilson
from ligretto_spec.tools.simulate.lines import histogram

TINY = {"deck": {"ranks": 4}, "layout": {"stack": 3, "row": [2]}, "win": {"points": 10}}


def with_rows(rules=TINY, **arguments):
    file = io.StringIO()
    found = ls.simulate(rules, csv=file, **{"players": 2} | arguments)
    return found, list(csv.DictReader(io.StringIO(file.getvalue())))


def test_a_path_gets_what_an_open_file_gets(tmp_path):
    rows, record = io.StringIO(), io.StringIO()
    ls.simulate(TINY, rounds=3, csv=rows, record=record)
    ls.simulate(TINY, rounds=3, csv=str(tmp_path / "rounds.csv"), record=tmp_path / "new" / "rounds.json")
    assert (tmp_path / "rounds.csv").read_text() == rows.getvalue()
    assert (tmp_path / "new" / "rounds.json").read_text() == record.getvalue()


def normal_interval(values):
    margin = statistics.NormalDist().inv_cdf(0.975) * statistics.stdev(values) / len(values) ** 0.5
    return pytest.approx((statistics.mean(values) - margin, statistics.mean(values) + margin))


@pytest.mark.parametrize(
    ("hits", "count", "low", "high"), [(5, 10, 0.2366, 0.7634), (0, 20, 0, 0.1611), (29, 29, 0.883, 1)]
)
def test_shares_get_wilsons_interval(hits, count, low, high):
    assert wilson(hits, count) == pytest.approx((low, high), abs=1e-4)


def test_a_mean_over_matches_takes_its_spread_from_the_matches():
    ratio = Ratio(1, is_share=False)
    for match in [(10, 2), (30, 3), (20, 5)]:
        ratio.add(match)
    # 60 over 10 is 6, which leaves -2, 12 and -10.
    margin = 1.959964 * ((4 + 144 + 100) * 3 / 2) ** 0.5 / 10
    assert ratio.of(0) == (6, pytest.approx((6 - margin, 6 + margin)))


def test_means_and_paired_differences_agree_with_the_rows_of_the_csv():
    found, rows = with_rows(against=TINY | {"flip": {"count": 1}}, rounds=30)
    ours, theirs = ([int(row["moves"]) for row in rows if row["side"] == side] for side in ("rules", "against"))
    assert found.intervals.mean_moves == normal_interval(ours)
    assert found.against.intervals.mean_moves == normal_interval(theirs)
    assert found.difference.mean_moves == pytest.approx(statistics.mean(ours) - statistics.mean(theirs))
    assert found.difference.intervals.mean_moves == normal_interval([a - b for a, b in zip(ours, theirs, strict=True)])


def test_equal_rules_differ_in_nothing_though_a_share_could_still_differ_rarely():
    found = ls.simulate(TINY, against=TINY, players=2, rounds=20)
    assert found.difference.intervals.mean_moves == (0, 0)
    assert found.difference.stalemate == 0
    assert found.difference.intervals.stalemate == pytest.approx((-0.14, 0.14), abs=0.005)
    assert found.against == ls.simulate(TINY, players=2, rounds=20)


def test_one_round_has_no_interval_for_a_mean():
    assert ls.simulate(TINY, rounds=1).to_json()["intervals"]["mean_moves"] is None


def test_a_match_ends_with_the_first_round_that_has_a_winner():
    found, rows = with_rows(matches=8)
    rules, wins = ls.load_rules(TINY), [0, 0]
    for match in range(1, 9):
        sheet = [[int(row["score_0"]), int(row["score_1"])] for row in rows if row["match"] == str(match)]
        assert not any(ls.winners(rules, sheet[:played]) for played in range(len(sheet)))
        for seat in ls.winners(rules, sheet):
            wins[seat] += 1
    assert sum(wins) >= 8
    assert found.match_wins == (wins[0] / 8, wins[1] / 8)
    assert (found.matches, found.matches_cut_off, found.rounds, found.mean_rounds) == (8, 0, len(rows), len(rows) / 8)


def test_rounds_that_are_cut_off_are_counted_and_stay_in_every_figure():
    found = ls.simulate(rounds=5, limit=7)
    assert (found.rounds, found.cut_off, found.mean_moves, found.round_wins) == (5, 5, 7, (0, 0, 0, 0))
    found = ls.simulate(matches=3, limit=7)
    assert (found.rounds, found.cut_off, found.matches_cut_off, found.match_wins) == (3, 3, 3, (0, 0, 0, 0))


def test_a_match_that_nobody_can_win_is_cut_off():
    rules = {"deck": {"ranks": 2}, "layout": {"stack": 1, "row": [1]}, "scoring": {"centre": 0}}
    found = ls.simulate(rules | {"ending": "on-empty"}, players=2, matches=1)
    assert (found.rounds, found.cut_off, found.matches_cut_off) == (1000, 0, 1)


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2", "@cmd", " =1", "\t=1", "a;=1", "a\n=1"])
def test_a_name_stays_text_in_the_csv(name):
    _, (row,) = with_rows(TINY | {"name": name}, rounds=1)
    assert not any(cell.strip().startswith(tuple("=+-@")) for cell in row["name"].replace("\n", ";").split(";"))
    assert row["name"].endswith(name[-1])


def record_of(**arguments):
    file = io.StringIO()
    return ls.simulate(TINY, players=2, record=file, **arguments), file.getvalue()


def test_the_record_of_one_match_keeps_its_rules_and_names_the_same_winner():
    found, text = record_of(matches=1)
    replayed = ls.replay(json.loads(text))
    assert json.loads(text)["rules"] == ls.to_json(ls.load_rules(TINY))
    assert (replayed.legal, replayed.after_win) == (True, ())
    assert replayed.winners == tuple(seat for seat in (0, 1) if found.match_wins[seat])


@pytest.mark.parametrize("size", [{"rounds": 20}, {"matches": 3}])
def test_a_record_that_goes_on_after_a_win_is_one_match_of_all_its_rounds(size):
    found, text = record_of(**size)
    replayed = ls.replay(json.loads(text))
    assert (replayed.legal, replayed.after_win, len(replayed.scores)) == (True, (), found.rounds)


def test_a_record_stops_before_it_is_too_large_to_replay(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 10_000)
    found, text = record_of(rounds=20)
    assert len(text) <= 10_000
    assert 0 < found.recorded == len(ls.replay(json.loads(text)).scores) < found.rounds == 20


def test_an_interrupted_record_holds_the_rounds_so_far():
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ls.simulate(TINY, record=(file := io.StringIO()), progress=interrupt)
    assert len(ls.replay(json.loads(file.getvalue())).scores) == 3


def test_a_histogram_has_even_spans_and_loses_no_count():
    lines = [line.plain for line in histogram({-11: 1, -10: 2, -6: 2, 19: 8}, "#")]
    assert lines[:3] == ["-15 to -11 " + "#" * 5 + " 1", " -10 to -6 " + "#" * 20 + " 4", "  -5 to -1 0"]
    assert lines[6:] == ["  15 to 19 " + "#" * 40 + " 8"]


class Idle(ls.Bot):
    def choose(self, sight, moves, chance):
        return None


class Tiring(ls.Bot):
    """It has a memory: after 30 moves it only waits."""

    made = 0

    def choose(self, sight, moves, chance):
        self.made += 1
        return super().choose(sight, moves, chance) if self.made <= 30 else None


class Doing(ls.Bot):
    def __init__(self, move):
        self.move = move

    def choose(self, sight, moves, chance):
        return self.move(sight)


@pytest.mark.parametrize("reaction", [None, 500])
def test_a_table_at_which_everyone_waits_is_cut_off(reaction):
    found = ls.simulate(players=2, rounds=1, bots=[Idle(), Idle()], reaction=reaction)
    assert (found.cut_off, found.mean_moves) == (1, 0)


def test_a_bots_wrong_move_is_judged_and_penalised():
    highest = Doing(lambda sight: ls.Play(player=0, card=max(sight.rows[0], key=lambda p: p[0].rank)[0], onto=None))
    found = ls.simulate({"misplay": "fine"}, players=2, rounds=1, limit=9, bots=[highest, Idle()])
    assert (found.mean_misplays, found.mean_scores) == (9, (-20 - 9, -20))


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (lambda sight: ls.Flip(player=1), "Return a move of its own seat"),
        (lambda sight: ls.Remedy(), "Return a move of its own seat"),
        (lambda sight: "flip", "Return a move of its own seat"),
        (lambda sight: sight.hand, r"Doing at seat 0 raised AttributeError at .*test_simulate.py:\d+"),
    ],
)
def test_a_bot_that_breaks_the_terms_is_named(move, words):
    with pytest.raises(ls.InvalidInput, match=words):
        ls.simulate(rounds=1, bots=[Doing(move)])


@dataclass(frozen=True, kw_only=True)
class TwoRounds(ls.Win):
    kind: Literal["test.two-rounds"] = "test.two-rounds"

    def winners(self, rounds):
        return self.leaders(rounds) if len(rounds) == 2 else ()


def everything(**arguments):
    rows, record = io.StringIO(), io.StringIO()
    own = {"bots": [Tiring()], "kinds": [TwoRounds], "csv": rows, "record": record, "players": 3, "errors": 0.1}
    found = ls.simulate(TINY | {"win": "test.two-rounds"}, against=TINY, matches=5, **own | arguments)
    return found, rows.getvalue(), record.getvalue()


def test_one_seed_gives_one_result_whoever_does_the_work():
    alone = everything()
    assert everything(jobs=2) == everything(jobs=3) == alone != everything(seed=1)
    with ThreadPoolExecutor(2) as pool:
        assert everything(executor=pool) == alone


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    from distributed import Client, LocalCluster

    loopback = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"},
    }
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster) as client:
        assert everything(executor=client.get_executor(), jobs=2) == everything()


class AtOnce(Executor):
    """Does each job as it is given, and notes how many trials it has been given."""

    given = 0

    def submit(self, job, plan, numbers):
        self.given += len(numbers)
        future = Future()
        future.set_result(job(plan, numbers))
        return future


def test_only_a_few_chunks_are_under_way_however_many_rounds_are_asked_for():
    def stop(done, total):
        assert executor.given - done < 200
        if done == 50:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        ls.simulate(TINY, players=2, rounds=10**9, limit=1, jobs=2, executor=(executor := AtOnce()), progress=stop)


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_memory_stays_flat_as_rounds_grow_tenfold(jobs, tmp_path):
    def note(done, total):
        if done in (300, 3000):
            gc.collect()
            blocks.append(sys.getallocatedblocks())

    blocks = []
    with (tmp_path / "rounds.csv").open("w") as rows, (tmp_path / "record.json").open("w") as record:
        ls.simulate(TINY, players=2, rounds=3000, jobs=jobs, csv=rows, record=record, progress=note)
    assert blocks[1] - blocks[0] < 500  # keeping one object for each round would add 2,700


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"players": 13}, "players: these rules are for 2 to 12"),
        ({"players": 9, "against": "dutch-blitz"}, "players: these rules are for 2 to 8"),
        ({"rounds": 0}, "rounds: expected a whole number from 1"),
        ({"rounds": 2.5}, "rounds: expected a whole number"),
        ({"matches": True}, "matches: expected a whole number"),
        ({"rounds": 1, "matches": 1}, "not both"),
        ({"seed": "a"}, "seed: expected a whole number"),
        ({"limit": 0}, "limit: expected"),
        ({"jobs": 0}, "jobs: expected"),
        ({"reaction": [1, 2]}, "reaction: give one number, or one for each of the 4 seats"),
        ({"reaction": 0}, "reaction: expected milliseconds"),
        ({"errors": 5}, "errors: expected a share from 0 to 1"),
        ({"errors": float("nan")}, "errors: expected a share"),
        ({"bots": [ls.Bot]}, "not the class Bot itself"),
        ({"bots": ls.Bot()}, "bots: expected a list"),
        ({"bots": [None] * 5}, "there are 5 for 4 seats"),
        ({"bots": [Doing(lambda sight: None)], "jobs": 2}, "cannot be sent to another process"),
        ({"bots": [Doing(each for each in ())]}, "Doing cannot be copied"),
        ({"against": "ligreto"}, 'against: .*Did you mean "ligretto"'),
        ({"executor": 2}, "executor: expected"),
        ({"csv": 3}, "csv: expected a path or an open text file"),
    ],
)
def test_bad_arguments_are_named(arguments, words):
    with pytest.raises(ls.InvalidInput, match=words):
        ls.simulate(**arguments)


def test_a_match_is_dealt_with_its_handicap(tmp_path):
    path, rules = tmp_path / "match.json", {"handicap": {"kind": "progressive", "step": 3}, "win": "rounds"}
    ls.simulate(rules, players=3, matches=1, record=path)
    stacks, scores = [10, 10, 10], ls.replay(path).to_json()["scores"]
    assert len(scores) == 5
    for played, points in zip(json.loads(path.read_text())["rounds"], scores, strict=True):
        assert [len(player["stack"]) for player in played["position"]["players"]] == stacks
        stacks = [size + 3 if score == max(points) else size for size, score in zip(stacks, points, strict=True)]


def test_an_open_match_is_simulated_by_the_round():
    assert ls.simulate({"win": "open"}, rounds=2).rounds == 2
    with pytest.raises(ls.InvalidInput, match="nobody wins under these rules"):
        ls.simulate("ligretto", against={"win": "open"}, matches=1)
