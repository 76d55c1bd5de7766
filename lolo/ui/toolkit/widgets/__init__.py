"""Buttons, switches, sliders and menus of them. Each works by keyboard, controller and mouse."""

from lolo.ui.toolkit.widgets.base import NOWHERE, Widget
from lolo.ui.toolkit.widgets.button import Button
from lolo.ui.toolkit.widgets.menu import Menu
from lolo.ui.toolkit.widgets.switches import Slider, Toggle

__all__ = ["NOWHERE", "Button", "Menu", "Slider", "Toggle", "Widget"]
