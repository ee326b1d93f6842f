"""Mechanical mutants: a naive engine with one small change to one method."""

import ast
import copy
import difflib
import hashlib
import inspect
import textwrap
from dataclasses import dataclass
from functools import cache

from tests.engines.questions import NAIVE

from .labels import FAIR

HALVES = ("steer", "holdout")
COMPARISONS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add, ast.And: ast.Or, ast.Or: ast.And}
FUNCTIONS = {"min": "max", "max": "min", "any": "all", "all": "any"}
PLACES = {
    "ligretto": {"hand": "discard", "discard": "hand", "stack": "discard"},
    "idiot": {"hand": "up", "up": "hand"},
}


def but(node, **fields):
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def without_each(items):
    return [items[:index] + items[index + 1 :] for index in range(len(items))]


def replacements(node, game):
    """Return the nodes that may take the place of this one."""
    match node:
        case ast.Compare(ops=[op, *rest]):
            fixed = [ast.Constant(True), ast.Constant(False)]
            return [but(node, ops=[other(), *rest]) for other in COMPARISONS[type(op)]] + fixed
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value)):
            return [ast.Constant(value + 1), ast.Constant(value - 1)]
        case ast.Constant(value=str(value)) if value in PLACES.get(game, ()):
            return [ast.Constant(PLACES[game][value])]
        case ast.BoolOp(op=op, values=values):
            dropped = [but(node, values=rest) if rest[1:] else rest[0] for rest in without_each(values)]
            return [but(node, op=OPERATORS[type(op)]()), *dropped]
        case ast.UnaryOp(operand=operand):
            return [operand]
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            return [but(node, op=OPERATORS[type(op)]()), but(node, left=right, right=left), left, right]
        case ast.If(test=test) | ast.IfExp(test=test) if not isinstance(test, ast.Compare):
            return [but(node, test=ast.Constant(value)) for value in (True, False)]
        case ast.comprehension(ifs=ifs):
            return [but(node, ifs=rest) for rest in without_each(ifs)]
        case ast.Tuple(elts=[_, _, *_] as items, ctx=ast.Load()):
            return [but(node, elts=rest) for rest in without_each(items)]
        case ast.Slice():
            return [but(node, **{part: None}) for part, value in ast.iter_fields(node) if value]
        case ast.Name(id=name) if name in FUNCTIONS:
            return [but(node, id=FUNCTIONS[name])]
        case ast.While(test=test, body=body):
            return [ast.If(test, body, [])]
        case ast.For(body=body):
            return [but(node, body=[*body, ast.Break()])]
        case ast.AugAssign(target=target, value=value):
            return [ast.Pass(), ast.Assign([target], value)]
        case ast.Expr(value=ast.Call()) | ast.Delete() | ast.Assign(targets=[ast.Subscript()]):
            return [ast.Pass()]
    return []


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutations(tree, game):
    """Yield the source of each mutation of a function."""
    for index, node in enumerate(ast.walk(tree)):
        for new in replacements(node, game):
            changed = copy.deepcopy(tree)
            changed = Replace(list(ast.walk(changed))[index], new).visit(changed)
            yield ast.unparse(ast.fix_missing_locations(changed))


def digest(text):
    return hashlib.sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Mutant:
    game: str
    method: str
    original: str
    source: str

    @property
    def name(self):
        """A name lasts as long as its method is unchanged."""
        return f"{self.game}.{self.method}.{digest(self.source)[:6]}"

    @property
    def half(self):
        return HALVES[int(digest(self.name)[-1], 16) % 2]

    def diff(self):
        return "\n".join(difflib.unified_diff(self.original.splitlines(), self.source.splitlines(), lineterm=""))

    def engine(self):
        """Return a subclass of the naive engine that has the changed method."""
        naive, methods = NAIVE[self.game], {}
        exec(self.source, getattr(naive, self.method).__globals__, methods)
        return type("Mutant", (naive,), methods)


def changes_who_shuffles(mutant):
    """A program may shuffle for itself or follow the move's order, so a change to that choice is not a bug."""
    changed = set(mutant.original.splitlines()) - set(mutant.source.splitlines())
    return any("self.shuffles" in line for line in changed)


@cache
def mutants(game):
    """Return every mutant of a game's engine, by name."""
    found = []
    for method in FAIR[game]:
        tree = ast.parse(textwrap.dedent(inspect.getsource(getattr(NAIVE[game], method))))
        original = ast.unparse(tree)
        found += [Mutant(game, method, original, source) for source in mutations(tree, game) if source != original]
    return {mutant.name: mutant for mutant in found if not changes_who_shuffles(mutant)}
