"""Logs of rounds that a naive engine plays by itself."""

import copy
from random import Random


def written(engine, *, rounds=1, players=2, moves=400, seed=0, attempt=None):
    """The lines of a log with positions. `attempt(position, rng)` gives moves that need not be legal."""
    rng, game, sheet = Random(seed), engine.hello["game"], []
    yield {"game": game}
    for number in range(rounds):
        position = engine({"op": "deal", "players": players, "seed": seed + number})["position"]
        yield {"position": position}
        for _ in range(moves):
            is_attempt = attempt and rng.random() < 0.25
            move = (attempt(position, rng) if is_attempt else None) or _legal_move(engine, position, rng)
            answer = engine({"op": "play", "position": copy.deepcopy(position), "moves": [move]})
            position = answer["position"]
            yield {"move": move, "legal": answer["rulings"][0]["legal"], "position": position}
            if position["over"]:
                break
        if game == "idiot":
            yield {"winners": engine({"op": "winners", "position": position})["winners"]}
        elif position["over"]:
            sheet.append(engine({"op": "score", "position": position})["scores"])
            yield {"scores": sheet[-1]}
            yield {"winners": (winners := engine({"op": "winners", "rounds": sheet})["winners"])}
            sheet = [] if winners else sheet


def _legal_move(engine, position, rng):
    seats = range(len(position["players"]))
    if engine.hello["game"] in ("ligretto", "stress") and engine({"op": "stuck", "position": position})["stuck"]:
        return {"do": "stalemate"}
    moves = [move for seat in seats for move in engine({"op": "legal", "position": position, "player": seat})["moves"]]
    eager = [move for move in moves if move["do"] in ("play", "call", "refill")]
    return rng.choice(eager if eager and rng.random() < 0.8 else moves)


def any_play(position, rng):
    """A Ligretto card in play, sent to any centre card: a misplay, a late card, or now and then one that fits."""
    seat = rng.randrange(len(position["players"]))
    own = position["players"][seat]
    cards = [pile[-1] for pile in (own["discard"], *own["row"]) if pile]
    centre = [card for pile in position["centre"] for card in pile]
    aims = [(card, onto) for card in cards for onto in centre if onto.startswith(f"{card[0]}{int(card[1:]) - 1}@")]
    if not aims or rng.random() < 0.1:
        aims = [(card, pile[-1]) for card in cards for pile in position["centre"] if rng.random() < 0.02]
    if not aims:
        return None
    card, onto = rng.choice(aims)
    return {"do": "play", "player": seat, "card": card, "onto": onto}


def without_positions(lines):
    """The same log with moves alone. A move that shuffles or rolls keeps the position after it."""
    for line in lines:
        move = line.get("move", {"do": "roll"})
        is_kept = move["do"] in ("roll", "stalemate") or (move["do"] == "call" and not line["position"]["over"])
        yield line if is_kept else {key: value for key, value in line.items() if key != "position"}


def replayed(app, lines):
    """The log of an app with habits that is sent the moves of a log. Its engine has the whole position each time."""
    position = None
    for line in lines:
        if "move" in line:
            answer = app({"op": "play", "position": copy.deepcopy(position), "moves": [line["move"]]})
            yield {**line, "position": answer["position"]}
        else:
            yield line
        position = line.get("position", position)
