"""Builds the zip in dist/ that a player on Windows unpacks and double-clicks."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.dist import zig
from tools.dist.paths import DIST, HERE, ROOT, WINDOWS_PYTHON, WINDOWS_WHEEL, built
from tools.dist.windows_python import make_python


def add_python(folder: Path) -> None:
    packages = make_python(folder)
    # With this file, Python ignores the registry and the variables of any other Python on the machine.
    (folder / f"python3{sys.version_info.minor}._pth").write_text("DLLs\nLib\nimport site\n")
    (next(packages.glob("lolo-*.dist-info")) / "direct_url.json").unlink()  # names the builder's folder
    for samples in [packages / "arcade" / "examples", *packages.glob("arcade/resources/assets/*/")]:
        shutil.rmtree(samples)


def add_licences(folder: Path) -> None:
    """Those of Python and its libraries. Each wheel has brought its own."""
    for record in (WINDOWS_PYTHON / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        licences = Path(package["extracted_package_dir"], "info", "licenses")
        if licences.exists():
            shutil.copytree(licences, folder / package["name"])


def add_launcher(program: Path, scratch: Path) -> None:
    from lolo.picture import atlas

    atlas.image("window_icon").resize((256, 256), Image.Resampling.NEAREST).save(scratch / "lolo.ico")
    (scratch / "icon.rc").write_text('1 ICON "lolo.ico"\n')
    sources = [HERE / "launcher.c", scratch / "icon.rc"]
    zig.cc(*zig.WINDOWS, *sources, "-lshlwapi", "-Wl,--subsystem,windows", "-o", program)


def main() -> None:
    version = built(WINDOWS_WHEEL).name.split("-")[1]
    with TemporaryDirectory() as scratch:
        game = Path(scratch, "Lolo")
        add_python(game / "python")
        add_licences(game / "python" / "licences")
        add_launcher(game / "Lolo.exe", Path(scratch))
        shutil.copy(ROOT / "LICENSE", game / "LICENSE.txt")
        shutil.make_archive(str(DIST / f"lolo-{version}-windows"), "zip", scratch, game.name)


if __name__ == "__main__":
    main()
