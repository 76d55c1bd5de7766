"""The palette: a row for each terrain, thing and monster in the registry."""

from __future__ import annotations

from collections.abc import Iterator

from lolo.editor.brushes import BARE_FLOOR, PALETTE, Brush
from lolo.editor.toolbox import PAINTING
from lolo.editor.workspace import Workspace
from lolo.picture.drafts import tile_sprites
from lolo.rules.kinds import Kind
from lolo.ui.editor import layout
from lolo.ui.editor.panels.choices import Choice, lay_out
from lolo.ui.toolkit.painter import Painter
from lolo.ui.toolkit.widgets import Widget


class PieceChoice(Choice):
    def __init__(self, workspace: Workspace, kind: Kind) -> None:
        turning = " Click it again, or press Space, to turn it." * bool(kind.turns)
        super().__init__(
            kind.title,
            lambda: workspace.toolbox.take_kind(kind),
            lambda: workspace.toolbox.brush.kind is kind and workspace.toolbox.tool in PAINTING,
            icon="",
            key=kind.symbol[0],
            tip=f"{kind.title}. {kind.rule}{turning}",
        )
        self._workspace, self._usual = workspace, Brush.of(kind)

    def draw_picture(self, painter: Painter, x: float, y: float) -> None:
        brush, theme = self._workspace.toolbox.brush, self._workspace.document.theme
        for sprite in tile_sprites(
            (brush if brush.kind is self._usual.kind else self._usual).over(BARE_FLOOR)
        ):
            painter.sprite(sprite.name, x + sprite.x, y + sprite.y, frame=sprite.frame, theme=theme)


def palette(workspace: Workspace) -> Iterator[Widget]:
    groups: dict[str, list[Choice]] = {
        heading: [PieceChoice(workspace, kind) for kind in kinds] for heading, kinds in PALETTE.items()
    }
    return lay_out(groups, layout.PALETTE)
