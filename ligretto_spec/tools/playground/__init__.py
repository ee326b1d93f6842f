"""The site's playground: an event in, the drawn page out. The browser only passes the two along."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias

from ligretto_spec.protocol.data import Data
from ligretto_spec.protocol.records import write_record
from ligretto_spec.protocol.settings import write_toml
from ligretto_spec.render.svg import SYMBOLS
from ligretto_spec.spec.core.errors import InvalidInput

from . import arranging, moves, setup
from .link import write_link
from .page import parts
from .state import State
from .table import SharedTable
from .words import sentence

_Events: TypeAlias = Mapping[str, Callable[[State, Data], State]]
_MOVES: _Events = {
    "pick": moves.pick,
    "put": moves.put,
    "move": moves.move,
    "undo": moves.undo,
    "redo": moves.redo,
    "stage": moves.stage,
    "time": moves.time,
    "land": moves.land,
}
"""What Undo takes back. Any other change gets an entry in the browser's history, so that Back takes it back."""
_EVENTS: _Events = {
    **_MOVES,
    "cancel": moves.cancel,
    "visit": setup.visit,
    "example": setup.example,
    "deal": setup.deal,
    "next-round": setup.next_round,
    "preset": setup.preset,
    "compare": setup.compare,
    "setting": setup.setting,
    "show-all": setup.show_all,
    "arrange": arranging.begin,
    "select": arranging.select,
    "edit": arranging.edit,
    "done": arranging.done,
}
_WHILE_ARRANGING: _Events = {**_EVENTS, "undo": arranging.undo, "cancel": arranging.cancel}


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
            self.state = replace(self.state, notice=sentence(str(error)), refused=event["do"])
            reply = {"notice": self.state.notice, "problem": True}
        return {"parts": art | parts(self.state), **reply}

    def _export(self, do: str) -> Data | None:
        table = self.state.table
        match do:
            case "copy":
                arranging.check(self.state)
                return {"copy": write_link(table)}
            case "save-rules":
                return _file("house-rules.toml", write_toml(table.house.preset, table.rules))
            case "save-record":
                return _file("record.json", _record(table))
        return None

    def _change(self, event: Data) -> Data:
        old, do = self.state, event["do"]
        events = _WHILE_ARRANGING if old.draft else _EVENTS
        state = arranging.applied(events[do](replace(old, focus=()), event))
        reply: Data = {
            "notice": "" if state.notice == old.notice and old.refused else state.notice,
            "focus": state.focus,
        }
        if do == "visit":
            compared = state.table.other and state.table.steps
            reply["reveal"] = event["link"] and ("pg-comparison" if compared else "pg-play")
        elif state.table != old.table:
            # All the changes of one set-up share an entry.
            continued = do in _MOVES or (do == "edit" and old.draft is not None and old.draft.is_begun)
            reply |= {"link": write_link(state.table), "fresh": not continued}
        self.state = replace(state, notice=reply["notice"], refused="")
        return reply


def _file(name: str, text: str) -> Data:
    return {"file": {"name": name, "text": text}, "notice": f"Downloaded {name}."}


def _record(table: SharedTable) -> str:
    played = table.start, [step.move for step in table.steps]
    return json.dumps(write_record(table.game, table.rules, [played])) + "\n"
