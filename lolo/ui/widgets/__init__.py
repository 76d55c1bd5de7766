"""Buttons, switches, sliders and menus of them. Each works by keyboard, controller and mouse."""

from lolo.ui.widgets.base import NOWHERE, Widget
from lolo.ui.widgets.button import Button
from lolo.ui.widgets.menu import Menu
from lolo.ui.widgets.switches import Slider, Toggle

__all__ = ["NOWHERE", "Button", "Menu", "Slider", "Toggle", "Widget"]
