"""A pack as one zip: ours, and those that people make."""

import io
import os
import shutil
import stat
import struct
import tracemalloc
import unicodedata
import zipfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest

import lolo
from lolo.cli.main import main
from lolo.files.mistakes import FileError, PackError
from lolo.files.pack.archive import MAX_ZIP_BYTES, MAX_ZIP_FILES, unzip
from lolo.files.pack.reading import pack_from_archive
from lolo.files.pack.saving import save_pack
from lolo.files.pack.zipping import save_zip
from tests.fuzzing import INPUTS, SEED, fuzz
from tests.paths import SAMPLES
from tests.rooms import room_text

ROOM = room_text("@ C", 'door = 1\nsolution = "R2 U"')


class Unflagged(zipfile.ZipInfo):
    """An entry whose name is in some encoding that the zip does not state."""

    encoding = "utf-8"

    def _encodeFilenameFlags(self):
        return self.filename.encode(self.encoding), self.flag_bits


def zip_bytes(files, encoding=None, compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zip_file:
        for name, content in files.items():
            if encoding:
                entry = Unflagged()
                entry.filename, entry.encoding = name, encoding  # the constructor would tidy the name
            zip_file.writestr(entry if encoding else name, content, compression)
    return buffer.getvalue()


def opened(data):
    return pack_from_archive(unzip(data, Path("sent.zip")), Path("sent.zip"))


def seen(pack):
    """All that a player sees of a pack."""
    floors = [(floor.name, floor.theme, floor.story, [*map(pack.load, floor.rooms)]) for floor in pack.floors]
    return pack.name, pack.author, pack.description, floors


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES / "pack-2", tmp_path / "halls")


def test_the_sample_opens():
    assert seen(lolo.load_pack(SAMPLES / "pack-2.zip")) == seen(lolo.load_pack(SAMPLES / "pack-2"))


@pytest.mark.parametrize("has_index", [True, False])
def test_a_shared_pack_is_the_same_pack(folder, tmp_path, has_index):
    if not has_index:
        (folder / "pack.toml").unlink()
    assert main(["share", str(folder), "-o", str(tmp_path / "other name.ZIP")]) == 0
    pack = lolo.load_pack(tmp_path / "other name.ZIP")
    assert seen(pack) == seen(lolo.load_pack(folder))
    assert "# The first room." in pack.text("gate.toml")


def test_without_solutions_nothing_gives_one_away(folder, tmp_path):
    (folder / "more.toml").write_text(f"# It used to be R2 U.\n{ROOM}")
    (folder / "win.replay.toml").write_text('room = "more.toml"\nmoves = "R2 U"')
    assert main(["share", str(folder), "-o", str(tmp_path / "a.zip"), "--no-solution"]) == 0
    with zipfile.ZipFile(tmp_path / "a.zip") as made:
        assert [name for name in made.namelist() if b" U" in made.read(name)] == []
    room = lolo.load_room(folder / "more.toml")
    assert lolo.load_pack(tmp_path / "a.zip").load("more.toml") == room._replace(solution="")


def test_it_replaces_only_its_own_untouched_zip(folder, tmp_path):
    pack, path = lolo.load_pack(folder), tmp_path / "a.zip"
    save_zip(pack, path, True)
    save_zip(pack, path, False)
    with pytest.raises(PackError, match="also an input"):
        save_zip(lolo.load_pack(path), path, True)
    with zipfile.ZipFile(path, "a") as made:
        made.writestr("notes.txt", "mine")
    for content in (path.read_bytes(), zip_bytes({"a.toml": ROOM}), b"my notes"):
        path.write_bytes(content)
        with pytest.raises(PackError, match="so it is kept"):
            save_zip(pack, path, True)
        assert path.read_bytes() == content


def test_a_pack_with_mistakes_is_not_shared(folder, tmp_path, capsys):
    for name in "ab":
        (folder / f"{name}.toml").write_text(room_text("@ ? C"))
    assert main(["share", str(folder), "-o", str(tmp_path / "a.zip")]) == 2
    assert capsys.readouterr().err.count(".toml:2:3: unknown symbol") == 2
    assert not (tmp_path / "a.zip").exists()


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["share", "halls"], "-o NAME.zip"),
        (["share", "halls", "-o", "a.tar"], "must end in .zip"),
        (["share", "halls/gate.toml", "-o", "a.zip"], "-o is for a pack"),
        (["share", "halls", "-o", "nowhere/a.zip"], "nowhere/a.zip"),
    ],
)
def test_wrong_usage_says_what_to_do(words, advice, folder, monkeypatch, capsys):
    monkeypatch.chdir(folder.parent)
    assert main(words) == 2
    assert advice in capsys.readouterr().err


def test_the_commands_take_a_zip(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    path = str(SAMPLES / "pack-2.zip")
    assert main(["check", path]) == 0
    assert "2 rooms: no mistakes; 2 solutions" in capsys.readouterr().out
    assert main(["review", path, "--seconds", "5"]) == 0
    assert main(["render", path, "-o", "zip.png"]) == main(["render", path[:-4], "-o", "folder.png"]) == 0
    assert Path("zip.png").read_bytes() == Path("folder.png").read_bytes()
    Path("bad.zip").write_bytes(zip_bytes({"p/pack.toml": "nmae = 1", "p/a.toml": room_text("@ ? C")}))
    assert main(["check", "bad.zip"]) == 1
    errors = capsys.readouterr().err.replace(os.sep, "/")
    assert "bad.zip/pack.toml:1:1: unknown key" in errors and "bad.zip/a.toml:2:3: unknown symbol" in errors
    with pytest.raises(PackError, match="unzip it first"):
        save_pack(lolo.load_pack(path))


MADE_BY = {
    "the contents": (lambda name: name, None),
    "a folder": (lambda name: f"halls/{name}", None),
    "folders within folders": (lambda name: f"./Desktop/halls/{name}", None),
    "a Mac": (lambda name: unicodedata.normalize("NFD", f"Zoë/{name}"), "utf-8"),
    "PowerShell": (lambda name: f"halls/{name}".replace("/", "\\"), None),
    "Windows": (lambda name: f"Zoë/{name}", "cp437"),
}


@pytest.mark.parametrize("maker", MADE_BY)
def test_a_zip_as_people_make_it_is_the_same_as_its_folder(maker, folder):
    for name in ("été 10.toml", "été 2.toml", "z/a.toml", "é/a.toml"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(ROOM)
    rename, encoding = MADE_BY[maker]
    files = {rename(p.relative_to(folder).as_posix()): p.read_bytes() for p in folder.rglob("*.toml")}
    litter = ["__MACOSX/halls/._gate.toml", rename("._gate.toml"), rename(".git/a.toml"), "README.txt", "x/"]
    pack = opened(zip_bytes(files | dict.fromkeys(litter, b""), encoding))
    assert seen(pack) == seen(lolo.load_pack(folder))


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("São João", "cp850"), ("Łódź", "cp852"), ("Башня", "cp866"), ("表の塔", "cp932"), ("塔楼", "gbk")],
)
def test_pack_toml_tells_the_code_page(name, encoding):
    files = {"p/pack.toml": f'[[floors]]\nrooms = ["{name}"]', f"p/{name}.toml": ROOM}
    assert opened(zip_bytes(files, encoding)).rooms == (f"{name}.toml",)


def test_its_default_name_is_its_folders_or_its_own():
    assert [opened(zip_bytes({name: ROOM})).name for name in ("halls/a.toml", "a.toml")] == ["halls", "sent"]


def link():
    entry = zipfile.ZipInfo("a.toml")
    entry.external_attr = stat.S_IFLNK << 16
    return zip_bytes({entry: "../b.toml"})


def patched(data, offset, layout, value):
    """With one field of the first entry in its list of files changed."""
    data = bytearray(data)
    struct.pack_into(layout, data, data.index(b"PK\x01\x02") + offset, value)
    return bytes(data)


REFUSED = {
    "above": (lambda: zip_bytes({"p/../../a.toml": ROOM}), "outside the pack"),
    "absolute": (lambda: zip_bytes({"/a.toml": ROOM}), "outside the pack"),
    "on a drive": (lambda: zip_bytes({"C:\\a.toml": ROOM}), "outside the pack"),
    "listed above": (lambda: zip_bytes({"pack.toml": 'floors = [{rooms = ["../a"]}]'}), "outside the pack"),
    "a link": (link, "is a link"),
    "twice": (lambda: zip_bytes({"a.toml": ROOM, "./a.toml": ROOM}), "twice"),
    "empty": (lambda: zip_bytes({}), "no rooms"),
    "cut short": (lambda: zip_bytes({"a.toml": ROOM})[:-30], "cut short"),
    "a password": (lambda: patched(zip_bytes({"a.toml": ROOM}), 8, "<H", 1), "password"),
    "bzip2": (lambda: zip_bytes({"a.toml": ROOM}, compression=zipfile.ZIP_BZIP2), "with Deflate"),
    "many": (lambda: zip_bytes({f"{n}": "" for n in range(MAX_ZIP_FILES + 1)}), "too many files"),
    "huge": (lambda: zip_bytes({"a.toml": bytes(MAX_ZIP_BYTES + 1)}), "unpacks to too much"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(PackError, match=cause):
        opened(make())


def test_an_entry_that_understates_its_size_is_not_inflated():
    data = patched(zip_bytes({"a.toml": bytes(MAX_ZIP_BYTES)}), 24, "<I", 10)
    tracemalloc.start()
    with pytest.raises(PackError, match="damaged"):
        opened(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MAX_ZIP_BYTES // 10


def test_one_oversized_room_does_not_close_the_pack():
    pack = opened(zip_bytes({"a.toml": ROOM + "#" * 2**20, "b.toml": ROOM}))
    assert pack.load("b.toml").solution == "R2 U"
    with pytest.raises(lolo.RoomError, match="too large"):
        pack.load("a.toml")


def test_fuzz_the_bytes_of_a_zip():
    random, outcomes = Random(SEED), Counter()
    samples = [(SAMPLES / "pack-2.zip").read_bytes(), zip_bytes({"é/é.toml": ROOM}, "cp850", 0)]
    for _ in range(INPUTS * 3):
        data = bytearray(random.choice(samples))
        for _ in range(random.choice((1, 1, 2, 5))):
            at, size = random.randrange(len(data)), random.choice((1, 1, 2, 4))
            data[at : at + size] = random.choice((random.randbytes(size), b"\xff" * size, bytes(size), b""))
        try:
            outcomes["read"] += bool(seen(opened(bytes(data))))
        except FileError:
            outcomes["refused"] += 1
    assert outcomes["read"] and outcomes["refused"]


def test_fuzz_the_names_in_a_zip():
    def read(listing):
        names = [name for name in listing.split("\n") if name]
        files = {name: 'floors = [{ rooms = ["é"] }]' if "pack" in name else ROOM for name in names}
        pack = opened(zip_bytes(files, "gb18030" if len(listing) % 2 else "utf-8"))
        for room in pack.rooms:
            assert not room.startswith("/") and ".." not in room.split("/")
            assert pack.load(room).solution == "R2 U"

    samples = ["p/pack.toml\np/é.toml\np/up/b.toml\n__MACOSX/p/._é.toml", "a.toml\nup\\b.toml\n./c.toml"]
    outcomes = fuzz("names in a zip", read, samples)
    assert outcomes["read"] and outcomes["refused"]
