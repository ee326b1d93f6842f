"""Rulings as sentences, for the eye and for the screen reader."""

from typing import Any

from ligretto_spec.spec.core.rulings import Ruling
from ligretto_spec.support.view import view_of

from .table import Table


def sentence(words: str) -> str:
    """The words with a capital and a full stop."""
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "?", "!")) else ".")


def verdict(ruling: Ruling[Any]) -> str:
    """Such as "Legal.", or "Refused." and why."""
    if ruling.plays:
        cards = enumerate(ruling.plays, start=1)
        return " ".join(f"Card {number}: {'lands.' if play.legal else verdict(play)}" for number, play in cards)
    return "Legal." if ruling.legal else f"Refused. {sentence(ruling.message or '')}"


def step_words(table: Table) -> str:
    """The last move and its ruling."""
    step = table.steps[-1]
    end = " The round is over." if table.position.over and step.ruling.legal else ""
    made = "A race." if step.ruling.plays else sentence(view_of(table.game).describe(step.move))
    return f"{made} {verdict(step.ruling)}{end}"
