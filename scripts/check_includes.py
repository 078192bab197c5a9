#!/usr/bin/env python3
"""Checks that the includes in helper/ point one way.

1. Every file is in a folder of LAYERS, and includes only its own folder and lower ones.
2. Only platform/ includes headers of Boost or of the operating system.
3. The run-time loader includes no header whose source file is compiled only into the program.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

from source_text import CHECKOUT, Place, Problem, cpp_code, place_of, report

HELPER = CHECKOUT / "helper"
INCLUDE_DIRECTORIES = [HELPER, HELPER / "loader/include"]

# The folders of helper/, lowest first. Folders of one layer may not include each other.
LAYERS = [
    ["base"],
    ["catalog"],
    ["binary"],
    ["platform"],
    ["dynamic_linker"],
    ["installs"],
    ["model"],
    ["messages"],
    ["find"],
    ["select"],
    ["guard", "compiler"],
    ["pin", "fetch"],
    ["drop_in", "python_module"],
    ["build_check", "cmake_package", "diagnose", "lock"],
    ["run"],
    ["cli", "loader"],
]
LAYER_OF_FOLDER = {folder: layer for layer, folders in enumerate(LAYERS) for folder in folders}

# The file that includes every source of the run-time loader.
LOADER = HELPER / "loader/everything.cpp"


@dataclass(frozen=True)
class Include:
    place: Place
    name: str  # as it is written between the quotes or angle brackets
    header: Path | None  # None if it is not a file of helper/


def folder_of(file: Path) -> str:
    return file.relative_to(HELPER).parts[0]


def find_header(name: str, directories: list[Path]) -> Path | None:
    for directory in directories:
        header = (directory / name).resolve()
        if header.is_file() and header.is_relative_to(HELPER):
            return header
    return None


def includes_of(file: Path) -> list[Include]:
    """Returns all includes of a file, whichever #if they are under."""
    includes = []
    code = cpp_code(file, keep_strings=True)
    lines_without_strings = cpp_code(file, keep_strings=False).split("\n")
    for match in re.finditer(r'^[ \t]*#[ \t]*include[ \t]*([<"])([^>"\n]+)', code, re.MULTILINE):
        if "include" not in lines_without_strings[place_of(file, match).line - 1]:
            continue  # It is within a string: part of a source that the helper writes.
        opening, name = match.groups()
        directories = INCLUDE_DIRECTORIES
        if opening == '"':
            directories = [file.parent, *INCLUDE_DIRECTORIES]
        includes.append(Include(place_of(file, match), name, find_header(name, directories)))
    return includes


def check_layers(file: Path) -> list[Problem]:
    folder = folder_of(file)
    if folder not in LAYER_OF_FOLDER:
        sentence = "This file is in no known folder. Move it, or add its folder to LAYERS in scripts/check_includes.py."
        return [Problem(Place(file, 1), sentence)]

    problems = []
    for include in includes_of(file):
        if include.header is None:
            continue
        other = folder_of(include.header)
        # A header in an unknown folder is reported when its own turn comes.
        if other == folder or other not in LAYER_OF_FOLDER:
            continue
        if LAYER_OF_FOLDER[other] >= LAYER_OF_FOLDER[folder]:
            sentence = (
                f"{folder}/ may not include {include.name}. A file may include only its own folder and lower ones, "
                f"and {other}/ is not below {folder}/."
            )
            problems.append(Problem(include.place, sentence))
    return problems


def check_system_headers(file: Path) -> list[Problem]:
    if folder_of(file) == "platform":
        return []
    problems = []
    for include in includes_of(file):
        # The headers of the C++ standard library have neither a directory nor an extension.
        is_standard = re.fullmatch(r"[a-z_]+", include.name)
        if include.header is None and not is_standard:
            sentence = (
                f"{include.name} is neither a file of helper/ nor a C++ standard header such as <cstdio>. "
                "Only platform/ may include headers of Boost or of the operating system."
            )
            problems.append(Problem(include.place, sentence))
    return problems


def sources_of_header(header: Path) -> list[Path]:
    """Returns the files that define what a header declares: one of the same name, or one for each platform."""
    candidates = [header.with_name(header.stem + ending) for ending in (".cpp", "_posix.cpp", "_windows.cpp")]
    return [candidate for candidate in candidates if candidate.is_file()]


def check_loader() -> list[Problem]:
    """Follows the includes of the loader's sources, through headers too."""
    problems = []
    loader_sources = {include.header for include in includes_of(LOADER) if include.header is not None}
    pending = list(loader_sources)
    seen = set(pending)
    while pending:
        for include in includes_of(pending.pop()):
            if include.header is None:
                continue
            missing = [source for source in sources_of_header(include.header) if source not in loader_sources]
            if missing:
                sentence = (
                    f"This file is part of the run-time loader, so it may not include {include.name}: "
                    f"{missing[0].name} is not among those of {LOADER.name}."
                )
                problems.append(Problem(include.place, sentence))
            elif include.header not in seen:
                seen.add(include.header)
                pending.append(include.header)
    return problems


def main() -> int:
    problems = check_loader()
    for file in HELPER.rglob("*"):
        # The guard is a C program of its own.
        if file.suffix in (".c", ".cpp", ".h", ".hpp") and not file.is_relative_to(HELPER / "guard/code"):
            problems += check_layers(file)
            problems += check_system_headers(file)
    return report(problems)


if __name__ == "__main__":
    sys.exit(main())
