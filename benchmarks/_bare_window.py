"""The yardstick: an arcade window that does nothing but draw sprites."""

import arcade
from PIL import Image

SIZE = 1280, 720


def sprite_list(
    placed: list[tuple[arcade.Texture, float, float]], scale: float
) -> "arcade.SpriteList[arcade.Sprite]":
    sprites: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
    sprites.extend([arcade.Sprite(texture, scale, x, y) for texture, x, y in placed])
    return sprites


def draw(window: arcade.Window, sprites: "arcade.SpriteList[arcade.Sprite]") -> None:
    window.clear()
    sprites.draw(pixelated=True)


def first_frame() -> None:
    window = arcade.Window(*SIZE, antialiasing=False)
    tile = arcade.Texture(Image.new("RGBA", (16, 16), "white"))
    draw(window, sprite_list([(tile, 48 * (n % 13), 48 * (n // 13)) for n in range(169)], 3))
    window.flip()
