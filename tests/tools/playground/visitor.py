"""A visitor who has only what the page shows, and links written from their description."""

import json
import re
import zlib
from base64 import urlsafe_b64encode
from html import unescape

import ligretto_spec as ls
from ligretto_spec.tools.playground import Playground

# Both seats hold the green 3 that the one pile needs. Seat 0 also has a red 9, which fits nowhere.
TWO_THREES = {
    "centre": [["G1@0", "G2@1"]],
    "players": [{"stack": ["B7", "Y8"], "row": [["G3"], ["R9"]]}, {"stack": ["R6", "B5", "Y4"], "row": [["G3"]]}],
}
GREEN_PILE = "pg-pile-centre.G1@0"
LEGAL = ("pg-pile-0.row.0", GREEN_PILE)
MISPLAY = ("pg-pile-0.row.1", GREEN_PILE)
RACE = ("pg-race", *LEGAL, "pg-pile-1.row.0", GREEN_PILE)


def packed(content):
    return "v1=" + urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def link_to(sketch=TWO_THREES, dealt_by="ligretto", **keys):
    position = ls.ask({"op": "play", "sketch": sketch, "moves": [], "rules": dealt_by})["position"]
    return packed(json.dumps({"rules": dealt_by, "position": position, "moves": [], **keys}).encode())


def at_table(preset):
    visitor = Visitor()
    visitor.enter("pg-preset", preset)
    return visitor


class Visitor:
    def __init__(self, link=""):
        self.playground, self.parts, self.history = Playground(), {}, [link]
        self.send({"do": "visit", "link": link})

    def send(self, event):
        self.reply = json.loads(self.playground.respond(json.dumps(event)))
        self.parts |= self.reply.get("parts", {})
        if "link" in self.reply:
            self.history[len(self.history) - (not self.reply["fresh"]) :] = [self.reply["link"]]
        return self.reply

    @property
    def link(self):
        return self.history[-1]

    @property
    def html(self):
        return "".join(self.parts.values())

    @property
    def notice(self):
        return self.reply["notice"]

    def controls(self):
        """The event of each control, by its ID."""
        found = re.findall(r'data-event="([^"]*)"[^>]*? id="([^"]*)"', self.html)
        return {unescape(name): json.loads(unescape(event)) for event, name in found}

    def press(self, *names):
        for name in names:
            self.send(self.controls()[name])
        return self.reply

    def enter(self, name, value):
        """Fill in a field, or choose from a list or a group of radio buttons."""
        controls = self.controls()
        return self.send((controls.get(name) or controls[f"{name}={value}"]) | {"value": value})

    def panel(self, name):
        """The words of one section."""
        pattern = rf'<section[^>]* id="pg-{name}".*?</section>'
        html = self.parts[f"pg-{name}"] if f"pg-{name}" in self.parts else re.search(pattern, self.html, re.DOTALL)[0]
        return " ".join(unescape(re.sub("<svg.*?</svg>|<select.*?</select>|<[^>]*>", " ", html)).split())

    def scores(self, name="board"):
        return [int(score) for score in re.findall(r"Player \d+ (-?\d+) point", self.panel(name))]

    def shown(self, name):
        """The value of an input, a list or a group of radio buttons."""
        if found := re.search(rf'name="{name}" value="([^"]*)" checked', self.html):
            return found[1]
        if found := re.search(rf'<select[^>]* id="{name}".*?</select>', self.html):
            return unescape(re.search(r'<option value="([^"]*)" selected', found[0])[1])
        return unescape(re.search(rf'<input[^>]* id="{name}"[^>]* value="([^"]*)"', self.html)[1])

    def back(self):
        """Press the browser's Back button."""
        self.history.pop()
        return self.send({"do": "visit", "link": self.link})

    def record(self):
        return json.loads(self.press("pg-save-record")["file"]["text"])

    def start(self):
        return self.record()["rounds"][0]["position"]

    def moves(self):
        return self.record()["rounds"][0]["moves"]
