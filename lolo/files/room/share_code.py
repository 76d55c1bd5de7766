"""Share codes: a whole room as one word that survives chats and mail.

A code is "lolo", its version, a colon, and then in base 32 the deflated room and a CRC-32 of that.
"""

from __future__ import annotations

import base64
import re
import zlib

from lolo.files.mistakes import CODE_SOURCE, RoomError
from lolo.files.room.reading import read_room, symbol_rows
from lolo.files.room.writing import room_table
from lolo.files.text import decode
from lolo.files.toml.writing import pairs_text
from lolo.rules.room import Room

CODE_VERSION = 1
MAX_CODE_LENGTH = 16_000
MAX_PACKED_ROOM_BYTES = 1 << 16
_PREFIX = f"lolo{CODE_VERSION}:"
_CHECKSUM_BYTES = 4
# Words that deflate may refer to without spelling them. Every version 1 code depends on these exact bytes.
_PHRASES = (
    b'author = "hint = "sight = "dark"\nsight = "fog"\n", on = "sand"flowers"crumbling_bridge"hole"stairs"'
    b'{ kind = "lolo"framer"shot_heart"chest"snakey"moby"rocky"leeper"alma"skull"don_medusa"'
    b', facing = "up" }\n'
    b'powers = [{ kind = "hammer", hearts = 2 }, { kind = "arrow", hearts = 3 }, { kind = "bridge", hearts = '
    b'1 }]\n"""\n[legend]\n1 = { kind = "gol", facing = "left" }\n2 = { kind = "water", current = "right" }\n'
    b'3 = { kind = "water", current = "down" }\nname = "The "\ndoor = 5\nsolution = "'
    b'"\nmap = """\n###########\n~~~~~~~~~~~\n...........\n'
)


def share_code(room: Room) -> str:
    """Raises RoomError if the room holds too much text for a code."""
    data = _compact_text(room).encode()
    packer = zlib.compressobj(9, wbits=-zlib.MAX_WBITS, zdict=_PHRASES)
    packed = packer.compress(data) + packer.flush()
    code = _PREFIX + _to_base32(packed + _checksum(packed))
    if len(data) > MAX_PACKED_ROOM_BYTES or len(code) > MAX_CODE_LENGTH:
        raise _refusal(
            "this room holds too much text for a code; shorten its solution, hint or note, or send its file"
        )
    return code


def room_from_code(code: str) -> Room:
    """Raises RoomError. Case, spaces, line breaks and a mail's quote marks do not matter."""
    if len(code) <= 4 * MAX_CODE_LENGTH:
        code = re.sub(r"[\s>\u200b\u00ad]+", "", code).strip("`'\"<.").lower()
    if len(code) > MAX_CODE_LENGTH:
        raise _refusal(f"this code is too long: the limit is {MAX_CODE_LENGTH:,} characters")
    start = re.match(r"lolo(\d{1,9}):", code)
    if start is None:
        raise _refusal(f"this is not a share code, which begins with {_PREFIX!r}")
    if int(start[1]) > CODE_VERSION:
        raise _refusal(
            f"this code is of version {start[1]}, newer than {CODE_VERSION}; upgrade Lolo to read it"
        )
    packed = _from_base32(code[start.end() :]) if start[0] == _PREFIX else None
    if packed is None:
        raise _refusal("this code is damaged or cut short; copy all of it again")
    return read_room(decode(_inflate(packed), CODE_SOURCE, RoomError), CODE_SOURCE)


def _compact_text(room: Room) -> str:
    table = room_table(room)
    if table["format"] == 1:  # a later one stays, so that an older release asks to be upgraded
        del table["format"]
    legend = table.pop("legend", {})
    table["map"] = "\n".join(symbol_rows(table["map"]))
    return pairs_text(table) + ("[legend]\n" + pairs_text(legend) if legend else "")


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECKSUM_BYTES)


def _to_base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _from_base32(letters: str) -> bytes | None:
    """The deflated room, or None if any letter is wrong."""
    try:
        packed = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)[:-_CHECKSUM_BYTES]
    except ValueError:
        return None
    return packed if _to_base32(packed + _checksum(packed)) == letters else None


def _inflate(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(-zlib.MAX_WBITS, zdict=_PHRASES)
    try:
        data = unpacker.decompress(packed, MAX_PACKED_ROOM_BYTES + 1)
    except zlib.error:
        data = b""
    if len(data) > MAX_PACKED_ROOM_BYTES:
        raise _refusal(f"this code unpacks to too much: the limit is {MAX_PACKED_ROOM_BYTES >> 10} KB")
    if not unpacker.eof or unpacker.unused_data:
        raise _refusal("this code is damaged: it does not hold a room")
    return data


def _refusal(message: str) -> RoomError:
    return RoomError.about(CODE_SOURCE, message)
