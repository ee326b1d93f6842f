"""How a position of Idiot is set up by hand."""

from ligretto_spec.spec.idiot.pack import PACK
from ligretto_spec.spec.idiot.position import Position
from ligretto_spec.spec.idiot.rules import Rules
from ligretto_spec.support.editor import Editor

EDITOR = Editor[Rules, Position](pack=PACK, spare=("stock", "burnt"), single=("down",))
