"""The site's playground: an event in, the drawn page out. The browser only passes the two along."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.records import write_record
from ligretto_spec.protocol.settings import write_toml
from ligretto_spec.render.svg import SYMBOLS
from ligretto_spec.spec.core.errors import InvalidInput

from . import moves, setup
from .link import write_link
from .page import parts
from .state import State
from .table import SharedTable, sentence

_EVENTS: Mapping[str, Callable[[State, Data], State]] = {
    "visit": setup.visit,
    "example": setup.example,
    "deal": setup.deal,
    "preset": setup.preset,
    "setting": setup.setting,
    "show-all": setup.show_all,
    "pick": moves.pick,
    "put": moves.put,
    "move": moves.move,
    "cancel": moves.cancel,
    "undo": moves.undo,
    "redo": moves.redo,
    "stage": moves.stage,
    "time": moves.time,
    "land": moves.land,
}


class Playground:
    """One visitor's page."""

    def __init__(self) -> None:
        self.state = setup.first_state()

    def respond(self, event: str) -> str:
        """`handle`, in JSON."""
        return json.dumps(self.handle(json.loads(event)))

    def handle(self, event: Data) -> Data:
        """What the browser must do: say the `notice`, draw the `parts`, and so on. Bad input changes nothing."""
        art = {"pg-art": SYMBOLS} if event["do"] == "visit" else {}
        try:
            reply = self._export(event["do"]) or self._change(event)
        except InvalidInput as error:
            reply = {"notice": sentence(str(error)), "problem": True}
        return {"parts": art | parts(self.state), **reply}

    def _export(self, do: str) -> Data | None:
        table = self.state.table
        match do:
            case "copy":
                return {"copy": write_link(table)}
            case "save-rules":
                return _file("house-rules.toml", write_toml(table.house.preset, table.rules))
            case "save-record":
                return _file("record.json", _record(table))
        return None

    def _change(self, event: Data) -> Data:
        old, state = self.state.table, _EVENTS[event["do"]](replace(self.state, focus=()), event)
        reply: Data = {"notice": state.notice, "focus": state.focus}
        if state.table != old and event["do"] != "visit":
            # A fresh table gets its own entry in the browser's history, so that Back returns to the old one.
            reply |= {"link": write_link(state.table), "fresh": state.table.start != old.start}
        self.state = state
        return reply


def _file(name: str, text: str) -> Data:
    return {"file": {"name": name, "text": text}, "notice": f"Downloaded {name}."}


def _record(table: SharedTable) -> str:
    played = table.start, [step.move for step in table.steps]
    return json.dumps(write_record(table.game, table.rules, [played])) + "\n"
