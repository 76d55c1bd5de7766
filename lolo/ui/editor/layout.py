"""Where the editor's parts stand on the stage."""

from lolo.ui.toolkit.box import STAGE, Box

_LEFT, _RIGHT = 172, 154
TOP = Box(0, 0, STAGE.width, 24)
STATUS = Box(0, STAGE.bottom - 20, STAGE.width, 20)
PALETTE = Box(0, TOP.bottom, _LEFT, STATUS.y - TOP.bottom)
# 314 units hold an 11 x 11 room and its walls at three screen pixels to one, in a 1280 x 720 window.
CANVAS = Box(_LEFT, TOP.bottom, STAGE.width - _LEFT - _RIGHT, PALETTE.height)
TOOLS = Box(CANVAS.right, TOP.bottom, _RIGHT, 130)
SOLVER = Box(CANVAS.right, TOOLS.bottom, _RIGHT, STATUS.y - TOOLS.bottom)
CORNER_BUTTON = Box(TOOLS.right - 70, 2, 67, 20)
HEADING = 13
"""The height of a panel's heading."""
