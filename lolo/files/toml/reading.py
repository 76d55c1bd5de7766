"""Reading a TOML document's values while gathering every mistake. Each file format is built on this."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from lolo.files.mistakes import FileError, Mistake, did_you_mean, quote
from lolo.rules.moves import NEEDS_LALA, MovesError, parse_moves

if TYPE_CHECKING:
    from lolo.files.toml.positions import Keys

MAX_MISTAKES = 2000  # more than a room has tiles
_MAX_MISTAKES_IN_MOVES = 20  # each costs another pass

_Value = TypeVar("_Value")
_Word = TypeVar("_Word", bound=str)
_TYPE_NAMES: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    list: "a list in [ ]",
    dict: "a table",
}


def plain_word(word: str) -> str:
    """A key or a word as the code spells it: "Don Medusa" is don_medusa."""
    return "_".join(word.lower().replace("-", " ").split())


class Fault(NamedTuple):
    """A mistake that is known by its keys. `Faults.locate` gives it a line and column."""

    keys: Keys
    message: str
    offset: int | None = None  # of a character in the value, which is a string
    at_key: bool = False  # the key is at fault, rather than its value
    tile: tuple[int, int] | None = None


class Faults(list[Fault]):
    """What is wrong with one document. Finding lines and columns waits until there is something to report."""

    @property
    def full(self) -> bool:
        """Whether to stop looking, because no more would be reported."""
        return len(self) > MAX_MISTAKES

    def add(
        self,
        keys: Keys,
        message: str,
        offset: int | None = None,
        at_key: bool = False,
        tile: tuple[int, int] | None = None,
    ) -> None:
        if not self.full:
            self.append(Fault(keys, message, offset, at_key, tile))

    def locate(self, text: str, file: object) -> list[Mistake]:
        """The mistakes in the order of the text that they were read from."""
        if not self:
            return []
        from lolo.files.toml.positions import Positions, lines_and_columns

        positions = Positions(text, [fault.keys for fault in self])

        def offset_of(fault: Fault) -> int:
            if fault.offset is not None:
                return positions.in_string(fault.keys, fault.offset)
            return positions.of_key(fault.keys) if fault.at_key else positions.of_value(fault.keys)

        faults = sorted(self, key=offset_of)
        mistakes = [
            Mistake(str(file), line, column, fault.message, fault.tile)
            for fault, (line, column) in zip(
                faults, lines_and_columns(text, map(offset_of, faults)), strict=True
            )
        ]
        if self.full:
            mistakes[-1] = mistakes[-1]._replace(
                message="there are more mistakes, too many to list", tile=None
            )
        return mistakes

    def raise_any(self, text: str, file: object, error: type[FileError] = FileError) -> None:
        if self:
            raise error(self.locate(text, file))


class Section:
    """One table of a document. Keys may be in any case; an unknown or wrongly typed one becomes a fault."""

    def __init__(
        self, table: Mapping[str, Any], known: Collection[str], faults: Faults, keys: Keys = ()
    ) -> None:
        self.faults = faults
        self.keys = keys
        self._table = table
        self._written: dict[str, str] = {}
        for written in table:
            name = written if written in known else plain_word(written)
            if name in self._written:
                faults.add((*keys, written), f"{quote(name)} is given twice", at_key=True)
            elif name in known:
                self._written[name] = written
            elif not faults.full:
                message = f"unknown key {quote(written)}{did_you_mean(name, known)}"
                faults.add((*keys, written), message, at_key=True)

    def __contains__(self, name: str) -> bool:
        return name in self._written

    def keys_of(self, name: str) -> Keys:
        return (*self.keys, self._written.get(name, name))

    def fault(self, name: str, message: str, offset: int | None = None) -> None:
        self.faults.add(self.keys_of(name), message, offset)

    def require(self, name: str, example: str) -> bool:
        if name not in self._written:
            self.fault(name, f"{name!r} is missing, as in {example}")
        return name in self._written

    def raw(self, name: str) -> Any:
        """The value, of whatever type, or None."""
        return self._table[self._written[name]] if name in self._written else None

    def get(self, name: str, kind: type[_Value]) -> _Value | None:
        """The value if it is there and is a str, int, bool, list or dict as asked."""
        if name not in self._written:
            return None
        value = self._table[self._written[name]]
        if type(value) is int and value.bit_length() > 64:  # TOML's own limit, which tomllib does not keep
            self.fault(name, "this number is too long")
            return None
        if type(value) is kind:
            return value
        advice = "; remove the quotes" if kind is int and isinstance(value, str) and value.isdigit() else ""
        self.fault(name, f"{name!r} must be {_TYPE_NAMES[kind]}, not {quote(value)}{advice}")
        return None

    def text(self, name: str, default: str = "") -> str:
        value = self.get(name, str)
        return default if value is None else value

    def word(self, name: str, choices: Collection[_Word]) -> _Word | None:
        written = self.get(name, str)
        return None if written is None else self._choose(written, choices, name, self.keys_of(name))

    def words(self, name: str, choices: Collection[_Word], noun: str) -> tuple[_Word, ...]:
        """A list of words, each kept once. `noun` is what a message calls one of them."""
        chosen = []
        for index, written in enumerate(self.get(name, list) or ()):
            keys = (*self.keys_of(name), index)
            if self.faults.full:
                break
            if not isinstance(written, str):
                self.faults.add(keys, f"expected a word in quotes, not {quote(written)}")
            elif word := self._choose(written, choices, noun, keys):
                chosen.append(word)
        return tuple(dict.fromkeys(chosen))

    def _choose(self, written: str, choices: Collection[_Word], noun: str, keys: Keys) -> _Word | None:
        word = written if written in choices else plain_word(written)
        for choice in choices:
            if choice == word:
                return choice
        if not self.faults.full:
            self.faults.add(keys, f"unknown {noun} {quote(written)}{did_you_mean(word, choices)}")
        return None

    def section(self, name: str, known: Collection[str]) -> Section:
        """The table under a key, which is empty if it is not there."""
        return Section(self.get(name, dict) or {}, known, self.faults, self.keys_of(name))

    def __iter__(self) -> Iterator[str]:
        """Its known keys, in the order written."""
        return iter(self._written)

    def sections(self, name: str, known: Collection[str], example: str) -> Iterable[Section]:
        """Each table in a list."""
        for index, table in enumerate(self.get(name, list) or ()):
            keys = (*self.keys_of(name), index)
            if self.faults.full:
                return
            if isinstance(table, dict):
                yield Section(table, known, self.faults, keys)
            else:
                self.faults.add(keys, f"expected a table such as {example}, not {quote(table)}")

    def actions(self, name: str, has_lala: bool = True, can_travel: bool = False) -> str:
        """Moves, spelt out as actions. Empty if they have a mistake."""
        moves = self.text(name)
        try:
            return parse_moves(moves, has_lala, can_travel)
        except MovesError:
            for error in moves_errors(moves, has_lala, can_travel):
                self.fault(name, error.message, error.offset)
            return ""

    def check_format(self, newest: int) -> bool:
        """Whether this release can read the `format`, which is 1 unless given."""
        version = self.get("format", int)
        if version is not None and version < 1:
            self.fault("format", f"there is no format {quote(version)}; the first is 1")
        elif version is not None and version > newest:
            self.fault("format", f"format {quote(version)} is newer than {newest}; upgrade Lolo to read it")
            return False
        return True


def moves_errors(moves: str, has_lala: bool = True, can_travel: bool = False) -> list[MovesError]:
    """The mistakes in some moves, in order."""
    errors: list[MovesError] = []
    for _ in range(_MAX_MISTAKES_IN_MOVES):
        try:
            parse_moves(moves, has_lala, can_travel)
            break
        except MovesError as error:
            errors.append(error)
            at = error.offset
            # The rest of a wrong word, or the other brackets and turns, would only repeat the mistake.
            space = re.compile(r"[\s#(|)]").search(moves, at + 1)
            if space is None or moves[at] in "(|)" or error.message.endswith((NEEDS_LALA, " actions")):
                break
            blank = "W1" if space.start() - at > 1 else "W"
            moves = moves[:at] + blank.ljust(space.start() - at) + moves[space.start() :]
    return sorted(errors, key=lambda error: error.offset)
