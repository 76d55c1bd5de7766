"""Keys on layouts other than the American one, which pyglet has no symbols for.

pyglet gives such a key the symbol `code << 32`, from the system's own code for it. Here the low bits also
hold a character: the one on the key if that is Latin, and otherwise the one on a US keyboard in that place.
"""

from __future__ import annotations

import unicodedata

_CODE_SHIFT = 32
_SHIFTED = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))


def is_latin(text: str) -> bool:
    """False if it holds a letter of another script."""
    letters = (each for each in text if unicodedata.category(each) in ("Ll", "Lu", "Lo", "Mn", "Mc"))
    return all(unicodedata.name(letter, "").startswith("LATIN") for letter in letters)


def symbol_for(code: int, typed: str, us: str) -> int:
    """The symbol of a key that types `typed`, where a US keyboard has `us`. Either may be empty."""
    own = typed.lower() if len(typed.lower()) == 1 and typed.isprintable() and is_latin(typed) else ""
    character = own or us
    return code << _CODE_SHIFT | (ord(character) if character else 0)


def split_symbol(symbol: int) -> tuple[int, int]:
    """The system's code for the key, or 0 if pyglet knows the key; and its plain symbol, or 0."""
    return divmod(symbol, 1 << _CODE_SHIFT)


def as_on_us_keyboard(text: str, symbol: int, shift: bool) -> str:
    """What a US keyboard would have typed, if the key's own layout is not a Latin one."""
    code, plain = split_symbol(symbol)
    if not ord("!") <= plain <= ord("~") or (is_latin(text) and not code):
        return text
    character = chr(plain)
    if character.isalpha():
        has_case = text.lower() != text.upper()
        return character.upper() if (text.isupper() if has_case else shift) else character
    return _SHIFTED.get(character, character) if shift else character
