"""Tell a fault in a user's own kind from one in this package."""

from traceback import walk_tb

from ligretto_spec.spec.core.errors import InvalidInput, printable
from ligretto_spec.spec.core.policy import Policy, kind_of
from ligretto_spec.spec.core.rule_set import RuleSet, options_of


def plugin_fault(error: BaseException) -> InvalidInput | None:
    """The error in plain words, if a user's kind raised it or was in force where it was raised."""
    if isinstance(error, MemoryError):
        return None
    what = printable(f"{type(error).__name__}: {error}"[:300])
    frames = list(walk_tb(error.__traceback__))
    for frame, line in reversed(frames):
        if kind := _own_kind(frame.f_locals.get("self")):
            place = f"{frame.f_code.co_name} ({printable(frame.f_code.co_filename)}, line {line})"
            return InvalidInput(f'your kind "{kind}" failed in {place}: {what}', "bad-rules")
    in_force = (
        _own_kind(getattr(value, option.name, None))
        for frame, _ in frames
        for value in frame.f_locals.values()
        if isinstance(value, RuleSet)
        for option in options_of(type(value))
    )
    if kinds := ", ".join(dict.fromkeys(f'"{kind}"' for kind in in_force if kind)):
        return InvalidInput(f"the rules failed with {what}. Check what the methods of {kinds} return.", "bad-rules")
    return None


def _own_kind(value: object) -> str | None:
    kind = kind_of(type(value)) if isinstance(value, Policy) else None
    return printable(kind) if kind and "." in kind else None
