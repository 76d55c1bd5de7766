"""Loading, checking, running and sharing rooms and packs, through the API and the command."""

import sys
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import lolo
from benchmarks.measure import Figure, best_seconds, command
from lolo.files.pack.zipping import save_zip
from lolo.files.room.saving import room_bytes
from lolo.files.toml.writing import pairs_text
from lolo.rules.moves import format_moves
from lolo.testing.check import check

LOLO = [sys.executable, "-m", "lolo"]
BARE_PYTHON = command([sys.executable, "-c", "import tomllib, argparse"])
SIZES = {"small": 5, "usual": 11, "largest": 32}  # the largest has over eight times the usual tiles
REPEATS = 50


def _room_text(side: int, seed: int = 0) -> str:
    """Random pieces under a clear top row, along which the solution runs."""
    random = Random(seed)
    rows = [["@", *"." * (side - 2), "C"], *[random.choices("....#T~ES12", k=side) for _ in range(side - 1)]]
    drawing = "\n".join(map(" ".join, rows))
    return (
        f'# Room {seed}\nname = "Room {seed}"\ndoor = {side - 1}\nsolution = "R{2 * side - 2} U"\n'
        f'map = """\n{drawing}\n"""\n\n[legend]\n'
        '1 = { kind = "water", current = "left" }\n2 = { kind = "framer", on = "sand" }\n'
    )


def _labyrinth(folder: Path, count: int) -> Path:
    """Five rows of rooms, joined at their left ends, with the goal in the far corner."""
    folder.mkdir()
    width = count // 5
    for index in range(count):
        row, column = divmod(index, width)
        doors = {"left": 0} if column else {}
        doors |= {"right": 0} if column < width - 1 else {}
        doors |= {"up": 0} if row and not column else {}
        doors |= {"down": 0} if row < 4 and not column else {}
        drawing = "@ H . . . . . . . . C\n" + ". T . # . E . ~ . S .\n" * 10
        side = "left" if column else "up" if row else "right"
        moves = {"left": "R20 L21", "up": "R20 L20 U", "right": "L18 R19"}[side]
        text = pairs_text({"doors": doors, "solutions": {side: moves}, "map": drawing})
        (folder / f"r{index}.toml").write_text(text)
    rows = [" ".join([f"r{row * width + column}" for column in range(width)]) for row in range(5)]
    table = {"start": "r0", "goal": f"r{count - 1}", "map": "\n".join(rows)}
    (folder / "pack.toml").write_text("[labyrinth]\n" + pairs_text(table))
    return folder


def _each(*jobs: Callable[[], object]) -> list[float]:
    """Seconds for one call of each quick job."""

    def repeated(job: Callable[[], object]) -> Callable[[], object]:
        return lambda: [job() for _ in range(REPEATS)]

    return [seconds / REPEATS for seconds in best_seconds(*map(repeated, jobs))]


def _one_room(size: str, path: Path) -> Iterator[Figure]:
    original = _room_text(SIZES[size]).encode()
    path.write_bytes(original)
    room = lolo.load_room(path)
    code = lolo.share_code(room)
    edited = room.with_tile(1, 0, room.rows[1][1])._replace(hint="Go right.")
    parse, load, checking, share, unshare, save = _each(
        lambda: tomllib.loads(path.read_text(encoding="utf-8")),
        lambda: lolo.load_room(path),
        lambda: list(check(str(path))),
        lambda: lolo.share_code(room),
        lambda: lolo.load_room(code),
        lambda: room_bytes(edited, original),
    )
    yield Figure(f"API, {size} room: load", load / parse, "x tomllib")
    for what, seconds in (("check", checking), ("share", share), ("open a code", unshare), ("revise", save)):
        yield Figure(f"API, {size} room: {what}", seconds * 1000, "ms")
    yield Figure(f"Share code, {size} room", len(code), "characters")
    words = {"check": [], "run": ["--moves", room.solution], "share": []}
    bare, *times = best_seconds(BARE_PYTHON, *[command([*LOLO, name, path, *words[name]]) for name in words])
    for name, seconds in zip(words, times, strict=True):
        target = 5 if name == "check" else None
        yield Figure(
            f"`lolo {name}`, {size} room", seconds / bare, "x importing tomllib and argparse", at_most=target
        )


def _growth(what: str, unit: str, count: int, job: Callable[[int], Callable[[], object]]) -> Iterator[Figure]:
    usual, tenfold = best_seconds(job(count), job(10 * count), rounds=3)
    yield Figure(f"{what}, {count:,} {unit}", usual * 1000, "ms")
    yield Figure(f"{what}, ten times the {unit}", tenfold / usual, "x the time", at_most=12)


def figures() -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for size in SIZES:
            yield from _one_room(size, folder / f"{size}.toml")

        def pack(count: int) -> Path:
            (folder / str(count)).mkdir(exist_ok=True)
            for seed in range(count):
                (folder / str(count) / f"{seed}.toml").write_text(_room_text(SIZES["usual"], seed))
            return folder / str(count)

        def moves(count: int) -> Path:
            path = folder / f"{count}.txt"
            path.write_text(format_moves("".join(Random(1).choices("LLRDSW", k=count))))
            return path

        def check_pack(count: int) -> Callable[[], object]:
            source = str(pack(count))
            return lambda: list(check(source))

        def run_moves(count: int) -> Callable[[], object]:
            text = moves(count).read_text()
            return lambda: lolo.run(lolo.load_room(usual), text)

        def zip_pack(count: int) -> Callable[[], object]:
            source = pack(count)
            return lambda: save_zip(lolo.load_pack(source), folder / f"{count}.zip", solutions=False)

        def open_zip(count: int) -> Callable[[], object]:
            return lambda: lolo.load_pack(folder / f"{count}.zip")

        def share_pack(count: int) -> Callable[[], object]:
            return command([*LOLO, "share", pack(count), "-o", folder / f"{count}.zip"])

        def check_zip(count: int) -> Callable[[], object]:
            return command([*LOLO, "check", folder / f"{count}.zip"])

        def load_labyrinth(count: int) -> Callable[[], object]:
            source = _labyrinth(folder / f"labyrinth-{count}", count)
            return lambda: lolo.load_pack(source).labyrinth()

        def check_labyrinth(count: int) -> Callable[[], object]:
            return lambda: list(check(str(folder / f"labyrinth-{count}")))

        def solve_labyrinth(count: int) -> Callable[[], object]:
            return command([*LOLO, "solve", folder / f"labyrinth-{count}", "--seconds", 600])

        yield from _growth("API, load a labyrinth", "rooms", 25, load_labyrinth)
        yield from _growth("API, check a labyrinth", "rooms", 25, check_labyrinth)
        yield from _growth("`lolo solve` of a labyrinth", "rooms", 25, solve_labyrinth)
        usual = folder / "usual.toml"
        yield from _growth("API, check a pack", "rooms", 50, check_pack)
        yield from _growth("`lolo check`", "rooms", 50, lambda count: command([*LOLO, "check", pack(count)]))
        yield from _growth("API, zip a pack", "rooms", 50, zip_pack)
        yield from _growth("API, open a zip", "rooms", 50, open_zip)
        yield from _growth("`lolo share` of a pack", "rooms", 50, share_pack)
        yield from _growth("`lolo check` of a zip", "rooms", 50, check_zip)
        yield from _growth("API, run", "moves", 10_000, run_moves)
        yield from _growth(
            "`lolo run`",
            "moves",
            10_000,
            lambda count: command([*LOLO, "run", usual, "--moves-file", moves(count)]),
        )
