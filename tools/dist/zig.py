"""Compiles C with the `ziglang` package: for a machine that has no compiler, and for Windows from Linux."""

import platform
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

REQUIREMENT = "ziglang==0.14.1"
WINDOWS = ["-target", "x86_64-windows-gnu"]


def cc(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "ziglang", "cc", "-O3", "-g0", "-s", *arguments], check=True)


def compile_extension(
    sources: Sequence[str], include_dirs: Sequence[str], output: Path, windows_python: str | None
) -> None:
    """For this Python, or else for the Windows one in the folder `windows_python`, of the same version."""
    output.parent.mkdir(parents=True, exist_ok=True)
    options = ["-shared", "-fPIC", "-fwrapv", "-fvisibility=hidden", "-DNDEBUG", "-w"]
    includes = [f"-I{folder}" for folder in include_dirs]
    cc(*options, *includes, *sources, *_options_for_python(windows_python), "-o", output)
    if output.suffix == ".pyd":  # the linker leaves an import library, which would end up in the wheel
        output.with_name(f"{Path(sources[0]).stem}.lib").unlink(missing_ok=True)


def _options_for_python(windows_python: str | None) -> list[str]:
    if windows_python or platform.system() == "Windows":
        home = Path(windows_python or sys.base_prefix)
        library = home / "libs" / f"python3{sys.version_info.minor}.lib"
        return [*WINDOWS, "-DMS_WIN64", f"-I{home / 'include'}", str(library)]
    headers = f"-I{sysconfig.get_path('include')}"
    if platform.system() == "Darwin":
        return [headers, "-undefined", "dynamic_lookup"]
    # An old C library and any processor, so that the wheel runs on other machines too.
    library_name = "gnu.2.17" if platform.libc_ver()[0] == "glibc" else "musl"
    # Debian's pyconfig.h includes one for each processor, from the folder above.
    above = str(Path(sysconfig.get_path("include")).parent)
    return [headers, "-idirafter", above, "-target", f"{platform.machine()}-linux-{library_name}"]
