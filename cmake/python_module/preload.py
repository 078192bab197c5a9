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
    is_numbered_like_cuda: bool


class _Library(NamedTuple):
    name: str  # the name by which the module asks for it
    package: _Package
    oldest: tuple[int, ...]  # the version that the module was compiled with
    companions: list[str]  # patterns for the files beside it that it opens while it runs
    rivals: list[str]  # other CUDA majors' copies, relative to site-packages, if a process can have only one
    is_optional: bool


class _Header(NamedTuple):
    name: str
    package: _Package
    subdirectories: list[str]  # where it may be, relative to the directory that holds `include`


# The build appends the values. Each library comes after those that it needs.
_CUDA_MAJOR = 0
_LIBRARIES: list[_Library] = []
_JIT_HEADERS: list[_Header] = []

_LIBRARY_DIRECTORIES = ["lib", "lib64", "bin/x86_64", "bin/x64", "bin/arm64", "bin", "."]
_OWNER = __package__ or "this module"
_files: dict[str, Path] = {}


def loaded_files() -> dict[str, str]:
    """The path of each library, by the name under which the module asks for it."""
    return {name: str(file) for name, file in _files.items()}


def include_directories() -> list[str]:
    """The directories to give NVRTC with -I, so that kernels can include cuda_fp16.h, mma.h, CCCL and the like.

    They belong to the NVRTC that is loaded. Raises FileNotFoundError if some of the headers are not installed.
    """
    nvrtc = next((library for library in _LIBRARIES if "nvrtc" in library.name and library.name in _files), None)
    directories: list[str] = []
    for header in _JIT_HEADERS:
        directory = str(_directory_of(header, nvrtc))
        if directory not in directories:
            directories.append(directory)
    return directories


def _directory_of(header: _Header, nvrtc: _Library | None) -> Path:
    """Headers come from NVRTC's own install, or from another of the same release."""
    package = header.package
    own: list[Path] = []
    release: tuple[int, ...] = ()
    is_conda = False
    if nvrtc is not None:
        file = _files[nvrtc.name]
        site = _site_of(file)
        own = [site / each for each in package.directories] if site else list(file.resolve().parents)[1:3]
        release = _version_of(file, nvrtc.package)[:2] if package.is_numbered_like_cuda else ()
        is_conda = not site and any((parent / "conda-meta").is_dir() for parent in file.parents)
    for prefix in own + _prefixes_of(package):
        for directory in (prefix / each for each in header.subdirectories):
            found = directory / header.name
            if found.is_file() and (prefix in own or _version_of(found, package)[: len(release)] == release):
                return directory
    version = _text_of(release or (_CUDA_MAJOR,))
    fix = f"conda install -c conda-forge {package.conda}" if is_conda else f'pip install "{package.wheel}=={version}.*"'
    raise FileNotFoundError(f"NVRTC's header {header.name} for CUDA {version} was not found.\n  Fix: {fix}")


def _conda_prefixes() -> list[Path]:
    prefix = Path(sys.base_prefix)
    if not (prefix / "conda-meta").is_dir():
        return []
    return [prefix, prefix / "nvvm", prefix / "Library", prefix / "Library/nvvm", *sorted(prefix.glob("targets/*"))]


def _sites() -> list[Path]:
    """The directories that may hold NVIDIA's wheels, in the order in which Python would import."""
    sites = [Path(entry or ".").absolute() for entry in sys.path if isinstance(entry, str)]
    # With `pip install --target` and the like, the wheels may lie beside this package and not on sys.path.
    return sites + list(Path(__file__).absolute().parents)[: __name__.count(".") + 1]


def _prefixes_of(package: _Package) -> list[Path]:
    """The directories that may hold a package's `lib` and `include`, best first."""
    return [site / directory for site in _sites() for directory in package.directories] + _conda_prefixes()


def _site_of(file: Path) -> Path | None:
    """The site-packages directory of the wheel that a file is part of, if it is."""
    return next((parent for parent in list(file.parents)[:6] if any(parent.glob("*.dist-info"))), None)


def _text_of(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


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
            pass
        header = parent / "include/cuda_runtime_api.h"
        if package.is_numbered_like_cuda and header.is_file() and not _site_of(file):
            number = re.search(rb"#define\s+CUDART_VERSION\s+(\d+)", header.read_bytes())
            return (int(number[1]) // 1000, int(number[1]) % 1000 // 10) if number else ()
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


def _warn(message: str) -> None:
    warnings.warn(message, RuntimeWarning, stacklevel=2)


def _refuse(message: str) -> None:
    mode = os.environ.get("CUDA_PATHFINDER_CHECK", "").upper()
    if mode == "WARN":
        _warn(message)
    elif mode != "OFF":
        raise ImportError(message)


def _check_version(file: Path, library: _Library) -> None:
    version = _version_of(file, library.package)[:2]
    if not version and library.oldest:
        _warn(f"{_OWNER} needs version {_text_of(library.oldest)} or later of {file}, whose version is unknown.")
    if version and version < library.oldest:
        found, wanted = _text_of(version), _text_of(library.oldest)
        _refuse(
            f"{_OWNER} was compiled with version {wanted} of {library.name}, but {file} is version {found}.\n"
            f"  Fix: use a build of {_OWNER} for version {found}.\n"
            f'  Or:  pip install "{library.package.requirement}", unless PyTorch or another package pins it.'
        )


def _copy_of_system(library: _Library) -> Path:
    fix = f'Fix: pip install "{library.package.requirement}"'
    try:
        ctypes.CDLL(library.name, ctypes.RTLD_GLOBAL)
    except OSError:
        raise ImportError(f"{_OWNER} needs {library.name}, which this Python lacks.\n  {fix}") from None
    file = _loaded_copy(library.name) or Path(library.name)
    _warn(f"This Python has no {library.name}, so {_OWNER} uses {file}. {fix}")
    return file


def _check_rivals(library: _Library) -> None:
    fix = f"Fix: use a build of {_OWNER} for the CUDA major that this Python's other packages use."
    for rival in library.rivals:
        if loaded := _loaded_copy(Path(rival).name):
            _refuse(
                f"{_OWNER} needs {library.name}, but {loaded} is loaded already. A process can have only one.\n  {fix}"
            )
    for file in (site / rival for site in _sites() for rival in library.rivals):
        if file.is_file():
            _warn(f"{_OWNER} loads {library.name}. PyTorch or another package must not load {file} too. {fix}")
            return


def _load(library: _Library) -> None:
    _check_rivals(library)
    file = _loaded_copy(library.name) or next(_installed_copies(library), None)
    if file is None and library.is_optional:
        return
    file = file or _copy_of_system(library)
    _check_version(file, library)
    for pattern in library.companions:
        for companion in sorted(file.parent.glob(pattern)):
            _open(companion)
    _open(file)
    _files[library.name] = file


def _load_all() -> None:
    for library in _LIBRARIES:
        _load(library)
