"""The drawings of a position for `print` and for notebooks. Each renderer is loaded when it is first needed."""

from ligretto_spec.protocol import registry
from ligretto_spec.render.scene import Scene
from ligretto_spec.spec.core.display import Drawn, as_svg, as_text

from .view import view_of


@as_text.register
def _as_text(position: Drawn) -> str:
    from ligretto_spec.render.terminal import scene_lines

    return "\n".join(line.plain for line in scene_lines(_scene(position)[0]))


@as_svg.register
def _as_svg(position: Drawn) -> str:
    from ligretto_spec.render.picture import scene_svg

    scene, pips = _scene(position)
    return scene_svg(scene, pips=pips)


def _scene(position: Drawn) -> tuple[Scene, bool]:
    """The table, and whether its pieces are dice. No game needs the rules in force to draw it."""
    game = next(game for game in map(registry.game_named, registry.GAMES) if isinstance(position, game.position))
    view = view_of(game)
    return view.scene(registry.default_rules(game.name), position), view.pips
