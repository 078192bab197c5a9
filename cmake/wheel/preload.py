"""Loads the NVIDIA libraries of an extension module from wherever this Python has them.

Import this before the module, which then gets the very copies that the rest of the process uses. CudaPathfinder has
written this file, and it needs only the standard library. `cuda-pathfinder check` knows it by its first line.
"""

from __future__ import annotations

import ctypes
import json
import os
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

__all__ = ["include_directories", "loaded_files"]


class _Package(NamedTuple):
    wheel: str
    conda: str
    directories: list[str]  # those of the wheel, relative to site-packages
    requirement: str


class _Library(NamedTuple):
    name: str  # the name by which the module asks for it
    package: _Package
    oldest: tuple[int, ...]  # the version that the module was compiled with
    companions: list[str]  # patterns for the files beside it that it opens while it runs
    rivals: list[str]  # the names of other CUDA majors' copies, if a process can have only one
    is_optional: bool


class _Header(NamedTuple):
    name: str
    package: _Package
    subdirectories: list[str]  # where it may be, relative to the directory that holds `include`


# The build appends the values. Each library comes after those that it needs.
_CUDA_MAJOR: int
_LIBRARIES: list[_Library]
_JIT_HEADERS: list[_Header]

_LIBRARY_DIRECTORIES = ["lib", "lib64", "bin/x86_64", "bin/x64", "bin/arm64", "bin", "."]
_files: dict[str, Path] = {}


def loaded_files() -> dict[str, str]:
    """The path of each library, by the name under which the module asks for it."""
    return {name: str(file) for name, file in _files.items()}


def include_directories() -> list[str]:
    """The directories to give NVRTC with -I, so that kernels can include cuda_fp16.h, mma.h, CCCL and the like.

    They belong to the NVRTC that is loaded. Raises FileNotFoundError if some of the headers are not installed.
    """
    nvrtc = next((file for name, file in _files.items() if "nvrtc" in name), None)
    directories: list[Path] = []
    for header in _JIT_HEADERS:
        prefixes = _prefixes_of(header.package)
        if nvrtc is not None and not _site_of(nvrtc):
            # It is a toolkit's or conda's, which has its headers nearby.
            prefixes = [*nvrtc.resolve().parents][1:3]
        candidates = [prefix / each for prefix in prefixes for each in header.subdirectories]
        found = next((each for each in candidates if (each / header.name).is_file()), None)
        if found is None:
            raise FileNotFoundError(
                f"NVRTC's header {header.name} for CUDA {_CUDA_MAJOR} was not found.\n"
                f"  Fix: {_command_for(header.package, nvrtc)}"
            )
        if found not in directories:
            directories.append(found)
    return [str(directory) for directory in directories]


def _conda_prefixes() -> list[Path]:
    prefix = Path(sys.base_prefix)
    if not (prefix / "conda-meta").is_dir():
        return []
    return [prefix, prefix / "nvvm", prefix / "Library", prefix / "Library/nvvm", *sorted(prefix.glob("targets/*"))]


def _prefixes_of(package: _Package) -> list[Path]:
    """The directories that may hold a package's `lib` and `include`, in the order in which Python would import."""
    sites = [Path(entry or ".").absolute() for entry in sys.path if isinstance(entry, str)]
    # With `pip install --target` and the like, the wheels may lie beside this package and not on sys.path.
    sites += list(Path(__file__).absolute().parents)[: __name__.count(".") + 1]
    return [site / directory for site in sites for directory in package.directories] + _conda_prefixes()


def _site_of(file: Path) -> Path | None:
    """The site-packages directory of the wheel that a file is part of, if it is."""
    return next((parent for parent in list(file.parents)[:6] if any(parent.glob("*.dist-info"))), None)


def _command_for(package: _Package, near: Path | None) -> str:
    is_conda = near is not None and not _site_of(near) and Path(sys.base_prefix) in near.parents and _conda_prefixes()
    if is_conda:
        return f"conda install -c conda-forge {package.conda}"
    return f'pip install "{package.requirement}"'


def _numbers_in(text: str) -> tuple[int, ...]:
    numbers = re.match(r"\d+(\.\d+)*", text)
    return tuple(map(int, numbers[0].split("."))) if numbers else ()


def _version_of(file: Path, package: _Package) -> tuple[int, ...]:
    """The version in the records of the wheel, conda environment or toolkit around a file; empty if there are none."""
    wheel = package.wheel.replace("-", "_") + "-"
    for parent in list(file.resolve().parents)[:6]:
        versions = [_numbers_in(record.name[len(wheel) :]) for record in parent.glob(wheel + "*.dist-info")]
        versions += [
            _numbers_in(record.name[len(package.conda) + 1 :])
            for record in parent.glob(f"conda-meta/{package.conda}-[0-9]*.json")
        ]
        if versions:
            return max(versions)
        try:
            manifest = json.loads((parent / "version.json").read_bytes())
            return _numbers_in(manifest[package.conda.replace("-", "_")]["version"])
        except (OSError, ValueError, LookupError, TypeError):
            continue
    return ()


def _is_of_other_major(file: Path, package: _Package) -> bool:
    """Some libraries, such as cuDNN, have one name and one directory in every major."""
    for parent in list(file.parents)[:6]:
        of_conda = [record.name.split("-")[2] for record in parent.glob("conda-meta/cuda-version-*.json")]
        if of_conda and not _site_of(file):
            return _numbers_in(of_conda[0])[:1] != (_CUDA_MAJOR,)
        without_major = package.wheel.replace("-", "_").removesuffix(f"_cu{_CUDA_MAJOR}")
        records = [record.name.split("-")[0] for record in parent.glob(without_major + "_cu[0-9]*.dist-info")]
        if records and package.wheel.endswith(f"-cu{_CUDA_MAJOR}"):
            return f"{without_major}_cu{_CUDA_MAJOR}" not in records
    return False


def _installed_copies(library: _Library) -> Iterator[Path]:
    # CUDA 12's wheel has libnvvm.so, though programs ask for libnvvm.so.4.
    names = [library.name, "libnvvm.so"] if library.name == "libnvvm.so.4" else [library.name]
    for prefix in filter(Path.is_dir, _prefixes_of(library.package)):
        for file in (prefix / directory / name for directory in _LIBRARY_DIRECTORIES for name in names):
            if file.is_file() and not _is_of_other_major(file, library.package):
                yield file


def _loaded_copy(name: str) -> Path | None:
    """The file that this process has loaded under a name, if any."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.GetModuleHandleW.restype = ctypes.c_void_p
        module = kernel.GetModuleHandleW(name)
        path = ctypes.create_unicode_buffer(32768)
        return Path(path.value) if module and kernel.GetModuleFileNameW(ctypes.c_void_p(module), path, 32768) else None
    else:
        try:
            library = ctypes.CDLL(name, os.RTLD_NOLOAD)
        except OSError:
            return None
        # glibc's handle points to a `struct link_map`, whose second member is the path.
        return Path(os.fsdecode(ctypes.cast(library._handle, ctypes.POINTER(ctypes.c_char_p))[1]))


def _open(file: Path) -> None:
    if sys.platform == "win32":
        # NVRTC and others open their companions through PATH alone.
        os.add_dll_directory(str(file.parent))
        if str(file.parent) not in os.environ.get("PATH", "").split(os.pathsep):
            os.environ["PATH"] = os.environ.get("PATH", "") + os.pathsep + str(file.parent)
    ctypes.CDLL(str(file), ctypes.RTLD_GLOBAL)


def _refuse_if_older(file: Path, library: _Library) -> None:
    version = _version_of(file, library.package)[:2]
    if version and version < library.oldest:
        found, wanted = (".".join(map(str, numbers)) for numbers in (version, library.oldest))
        raise ImportError(
            f"{__package__} was compiled with version {wanted} of {library.name}, but {file} is version {found}.\n"
            f"  Fix: use a build of {__package__} for version {found}.\n"
            f'  Or:  pip install "{library.package.requirement}", unless PyTorch or another package pins it.'
        )


def _copy_of_system(library: _Library) -> Path:
    fix = f'Fix: pip install "{library.package.requirement}"'
    try:
        ctypes.CDLL(library.name, ctypes.RTLD_GLOBAL)
    except OSError:
        raise ImportError(f"{__package__} needs {library.name}, which this Python lacks.\n  {fix}") from None
    file = _loaded_copy(library.name) or Path(library.name)
    warnings.warn(f"This Python has no {library.name}, so {__package__} uses {file}. {fix}", RuntimeWarning, 2)
    return file


def _load(library: _Library) -> None:
    for rival in filter(None, map(_loaded_copy, library.rivals)):
        raise ImportError(
            f"{__package__} needs {library.name}, but {rival} is loaded already. A process can have only one.\n"
            f"  Fix: use a build of {__package__} for the CUDA major that this Python's other packages use."
        )
    file = _loaded_copy(library.name) or next(_installed_copies(library), None)
    if file is None and library.is_optional:
        return
    file = file or _copy_of_system(library)
    _refuse_if_older(file, library)
    for pattern in library.companions:
        for companion in sorted(file.parent.glob(pattern)):
            _open(companion)
    _open(file)
    _files[library.name] = file


def _load_all() -> None:
    for library in _LIBRARIES:
        _load(library)
