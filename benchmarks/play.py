"""Random play by each engine: list the legal moves, pick one, make it. Each function returns its number of steps."""

from random import Random

from plain import Plain

import ligretto_spec as ls

LONGEST_GAME = 400
"""Tries after which a game is dropped, so that no engine needs to look for a stalemate."""


def ours(games: int) -> int:
    rules, rng, steps = ls.load_rules("ligretto"), Random(1), 0
    for seed in range(games):
        position = ls.deal(rules, 4, seed)
        for _ in range(LONGEST_GAME):
            if moves := ls.legal_moves(rules, position, rng.randrange(4)):
                position = ls.apply(rules, position, rng.choice(moves))
                steps += 1
                if position.over:
                    break
    return steps


def plain(games: int) -> int:
    rng, steps = Random(1), 0
    for seed in range(games):
        table = Plain(seed)
        for _ in range(LONGEST_GAME):
            if moves := table.legal_moves(seat := rng.randrange(4)):
                table.apply(seat, rng.choice(moves))
                steps += 1
                if table.over:
                    break
    return steps


def chess(games: int) -> int:
    from chess import Board

    rng, steps = Random(1), 0
    for _ in range(games):
        board = Board()
        while board.ply() < LONGEST_GAME and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
            steps += 1
    return steps
