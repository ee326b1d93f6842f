"""How a position of Stress is set up by hand."""

from ligretto_spec.spec.stress.pack import PACK
from ligretto_spec.spec.stress.position import Position
from ligretto_spec.spec.stress.rules import Rules
from ligretto_spec.support.editor import Editor

EDITOR = Editor[Rules, Position](pack=PACK, spare=("{seat}.hand", "centre.{seat}"))
