"""How the `expect` of a rule book's example is held against an answer, in every game.

- An object names only the keys that matter. A list is given whole, but `moves` may come in any order.
- One "..." in a list stands for any items at that place: `["...", "G4"]` is a pile with G4 on top.
- A number in place of a list is its length: `stack = 10`, or `row = [1, 1, 1]` for three piles of one card.
- "null" stands for a null, or for a key that is left out. A null that a move always has needs no mention.
- In `play`, `position` is a patch: whatever it does not name must be as it was before the moves. It names seats by
  their place in `players`, with `{}` for an untouched one, and one item of any list by its index: `row.0 = ["B2"]`.
"""

import json

from ligretto_spec.protocol.values import with_nulls

NULL = "null"
OTHERS = "..."


def differences(game, expect, answer, before=None):
    """Each way in which an answer departs from what is expected. `before` is the position of a `play`."""
    if "error" in answer and "error" not in expect:
        return [f"an error: {answer['error']['message']}"]
    expect, found = dict(expect), []
    if before is not None and "error" not in expect:
        found += patched(expect.pop("position", {}), answer["position"], before, "position")
    if isinstance(expect.get("moves"), list):
        moves = with_nulls(game, {"moves": expect.pop("moves")})["moves"]
        if in_any_order(moves) != in_any_order(answer["moves"]):
            found.append(f"moves: expected {moves}, got {answer['moves']}")
    return found + list(partial(expect, answer, "answer"))


def in_any_order(moves):
    return sorted(json.dumps(move, sort_keys=True).replace(f'"{NULL}"', NULL) for move in moves)


def patched(patch, got, before, place):
    """Where `got` is not `before` with the patch applied."""
    if place.endswith(".players") and isinstance(patch, list):
        patch = {str(seat): player for seat, player in enumerate(patch)}
    if not (isinstance(patch, dict) and isinstance(got, dict | list) and type(got) is type(before)):
        yield from partial(patch, got, place)
        return
    got, before = by_key(got), by_key(before)
    for key in {**before, **got, **patch}:
        if key in patch:
            yield from patched(patch[key], got.get(key), before.get(key), f"{place}.{key}")
        elif got.get(key) != before.get(key):
            yield f"{place}.{key}: expected it unchanged, {before.get(key)}, got {got.get(key)}"


def by_key(value):
    return value if isinstance(value, dict) else {str(index): item for index, item in enumerate(value)}


def partial(expected, got, place):
    """Where `got` lacks what is expected."""
    if isinstance(expected, dict) and isinstance(got, dict | list):
        for key, value in expected.items():
            yield from partial(value, by_key(got).get(key), f"{place}.{key}")
    elif isinstance(expected, list) and isinstance(got, list) and (pairs := paired(expected, got)) is not None:
        for index, item in pairs:
            yield from partial(item, got[index], f"{place}.{index}")
    elif not same(expected, got):
        yield f"{place}: expected {expected}, got {got}"


def paired(expected, got):
    """Each expected item with its index in `got`; `None` if the lengths cannot agree."""
    if OTHERS not in expected:
        return list(enumerate(expected)) if len(expected) == len(got) else None
    split = expected.index(OTHERS)
    below, above = expected[:split], expected[split + 1 :]
    if len(below) + len(above) > len(got):
        return None
    return [*enumerate(below), *enumerate(above, start=len(got) - len(above))]


def same(expected, got):
    if type(expected) is int and isinstance(got, list):
        return len(got) == expected
    return got is None if expected == NULL else type(expected) is type(got) and expected == got
