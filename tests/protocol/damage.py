"""Seeded ways to spoil data and bytes."""

import copy
import datetime
import json

import tomli_w

JSON_JUNK = [
    *(None, True, False, 0, 1, -1, 2, 40, 10**9, 10**30, -(10**30), 1.0, 0.5, 1e308),
    *("", " ", "...", "G1", "G5@1", "R11", "SA", "G1@99", "@", "play", "fine", "a.b", "\0", "\ud800", "é\x1b[2J"),
    *([], [[]], [None], [1], ["G1"], ["..."], ["...", "..."], [["G1@0"]], [{}], {}, {"kind": 1}, {"do": "flip"}),
]
BYTE_JUNK = [b"{", b"}", b"[", b"]", b'"', b"'", b",", b"=", b".", b"\n", b"\\", b"\0", b"\xff", b"\xef\xbb\xbf"]
BYTE_JUNK += [b"NaN", b"inf", b"1e999", b"9" * 5000, b"0x" + b"f" * 5000, b"[" * 2000, b"1979-05-27", b"\\ud800"]


def python_junk():
    """What only a Python caller, or TOML, can pass."""
    ring, loop, deep = [], {}, []
    ring += [ring, ring]
    loop["extends"] = loop["kind"] = loop["plays"] = loop
    for _ in range(5000):
        deep = [deep]
    odd = [b"G1", {"G1"}, (1, 2), object(), 1j, float("nan"), float("inf"), datetime.date(2000, 1, 1), int]
    return [ring, loop, deep, 10**5000, [10**5000], {1: 2}, {None: 1}, {(1,): 1}, {10**5000: 1}, *odd]


def damaged(data, chance, junk):
    """A copy with one to three parts replaced, dropped, doubled or renamed."""
    holder = [copy.deepcopy(data)]
    places = list(_places(holder))
    for _ in range(chance.choice((1, 1, 2, 3))):
        # Choosing the depth first keeps long piles of cards from drawing all the damage.
        depth = chance.choice(sorted({each[0] for each in places}))
        _, parent, key, value = chance.choice([each for each in places if each[0] == depth])
        if parent is holder or chance.random() < 0.6:
            _put(parent, key, chance.choice(junk))
        elif isinstance(parent, list):
            parent[key : key + 1] = chance.choice(([], [value, value]))
        else:
            parent.pop(key, None)
            if chance.random() < 0.5:
                parent[chance.choice([key.upper(), key + "s", *filter(_hashable, junk)])] = value
    return holder[0]


def _put(parent, key, value):
    if isinstance(parent, dict) or key < len(parent):
        parent[key] = value


def _hashable(value):
    return not isinstance(value, list | dict | set)


def _places(data, depth=0):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield depth, data, key, value
        if isinstance(value, list | dict):
            yield from _places(value, depth + 1)


def as_bytes(data, syntax):
    if syntax == "json":
        return json.dumps(data).encode()
    return tomli_w.dumps(_for_toml(data if isinstance(data, dict) else {"x": data})).encode(errors="replace")


def _for_toml(data):
    if isinstance(data, dict):
        return {str(key): _for_toml(value) for key, value in data.items() if value is not None}
    return [_for_toml(item) for item in data if item is not None] if isinstance(data, list) else data


def damaged_bytes(raw, chance):
    """The bytes with a stretch cut out or replaced, or cut short."""
    start = chance.randrange(len(raw) + 1)
    end = start + chance.choice((0, 0, 1, 1, 3, 20, len(raw)))
    return raw[:start] + chance.choice([b"", chance.randbytes(2), *BYTE_JUNK]) + raw[end:]
