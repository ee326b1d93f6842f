"""Random play by each engine: list the legal moves, pick one, make it. Each function returns its number of steps."""

from random import Random

from plain import Plain

import ligretto_spec as ls

LONGEST_GAME = 400
"""Tries after which a game is dropped, so that no engine needs to look for a stalemate."""


def ours(games: int) -> int:
    rules, chance, steps = ls.load_rules("ligretto"), Random(1), 0
    for seed in range(games):
        position = ls.deal(rules, 4, seed)
        for _ in range(LONGEST_GAME):
            if moves := ls.legal_moves(rules, position, chance.randrange(4)):
                position = ls.apply(rules, position, chance.choice(moves))
                steps += 1
                if position.over:
                    break
    return steps


def mutable(engine: type[Plain], games: int) -> int:
    chance, steps = Random(1), 0
    for seed in range(games):
        table = engine(seed)
        for _ in range(LONGEST_GAME):
            if moves := table.legal_moves(seat := chance.randrange(4)):
                table.apply(seat, chance.choice(moves))
                steps += 1
                if table.over:
                    break
    return steps


def chess(games: int) -> int:
    from chess import Board

    chance, steps = Random(1), 0
    for _ in range(games):
        board = Board()
        while board.ply() < LONGEST_GAME and (moves := list(board.legal_moves)):
            board.push(chance.choice(moves))
            steps += 1
    return steps


def uno(games: int) -> int:
    """RLCard's game itself, without the environment that encodes each state for learning."""
    from rlcard.games.uno.game import UnoGame

    chance, steps, game = Random(1), 0, UnoGame(num_players=4)
    game.np_random.seed(1)
    for _ in range(games):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(chance.choice(state["legal_actions"]))
            steps += 1
    return steps
