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


def packed(content):
    return "v1=" + urlsafe_b64encode(zlib.compress(content)).decode().rstrip("=")


def link_to(sketch=TWO_THREES, **keys):
    position = ls.ask({"op": "play", "sketch": sketch, "moves": []})["position"]
    return packed(json.dumps({"rules": "ligretto", "position": position, "moves": [], **keys}).encode())


class Visitor:
    def __init__(self, link=""):
        self.playground, self.parts, self.link = Playground(), {}, link
        self.send({"do": "visit", "link": link})

    def send(self, event):
        self.reply = json.loads(self.playground.respond(json.dumps(event)))
        self.parts |= self.reply.get("parts", {})
        self.link = self.reply.get("link", self.link)
        return self.reply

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
        return self.send(self.controls()[name] | {"value": value})

    def panel(self, name):
        """The words of one section."""
        section = re.search(rf'<section[^>]* id="pg-{name}".*?</section>', self.html, re.DOTALL)[0]
        return " ".join(unescape(re.sub("<[^>]*>", " ", section)).split())

    def record(self):
        return json.loads(self.press("pg-save-record")["file"]["text"])

    def moves(self):
        return self.record()["rounds"][0]["moves"]
