#!/usr/bin/env python3
"""Checks what the CMake package and the helper must keep in step.

1. The comment in cmake/state.cmake lists every cache entry and every global, directory and target property of ours
   that cmake/*.cmake or helper/report/*.cpp set or read, under the right heading, and lists nothing else.
2. cmake/search.cmake and helper/model/cmake_call.hpp state the same protocol number.
"""

import re
import sys
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from source_text import (
    CHECKOUT,
    CMakeCommand,
    Place,
    Problem,
    Word,
    cmake_commands,
    cpp_code,
    cpp_strings,
    place_of,
    read,
    report,
)

STATE_FILE = CHECKOUT / "cmake/state.cmake"

# These are part of the public interface, and not state.
PUBLIC_CACHE_ENTRIES = ["CudaPathfinder_MODULE_DIR"]


class Kind(Enum):
    CACHE = "cache entry"
    GLOBAL = "global property"
    DIRECTORY = "directory property"
    TARGET = "target property"


# By the first word of a heading in the comment.
KIND_OF_HEADING = {"Cache": Kind.CACHE, "Global": Kind.GLOBAL, "Directory": Kind.DIRECTORY, "Target": Kind.TARGET}
# By the keyword of set_property, get_property and define_property.
KIND_OF_SCOPE = {"GLOBAL": Kind.GLOBAL, "DIRECTORY": Kind.DIRECTORY, "TARGET": Kind.TARGET}


@dataclass(frozen=True)
class Entry:
    """A line of the list. A part of its name in angle brackets, such as <hash>, stands for any text."""

    name: Word
    kind: Kind


@dataclass(frozen=True)
class Use:
    """A place where the code sets or reads something."""

    name: Word
    kind: Kind | None  # None in C++, where a name does not stand next to the command that it is given to


def listed_entries() -> list[Entry]:
    entries = []
    kind = None
    for number, line in enumerate(read(STATE_FILE).splitlines(), start=1):
        if not line.startswith("#"):
            break
        heading = re.match(r"# (\w+)", line)
        entry = re.match(r"#   (\S+)", line)
        if heading:
            kind = KIND_OF_HEADING.get(heading[1])
        elif entry and kind:
            entries.append(Entry(Word(Place(STATE_FILE, number), entry[1]), kind))
    return entries


def direct_uses(command: CMakeCommand) -> list[Use]:
    """Returns the cache entries and properties, ours or CMake's own, that a command is there to set or read."""
    arguments = command.arguments
    words = [argument.text for argument in arguments]

    if command.name in ("set", "unset") and "CACHE" in words:
        return [Use(arguments[0], Kind.CACHE)]
    if command.name == "option":
        return [Use(arguments[0], Kind.CACHE)]
    if command.name in ("find_file", "find_library", "find_path", "find_program") and "NO_CACHE" not in words:
        return [Use(arguments[0], Kind.CACHE)]

    if command.name in ("set_property", "get_property", "define_property") and "PROPERTY" in words:
        scope = words[1] if command.name == "get_property" else words[0]
        if scope in KIND_OF_SCOPE:
            return [Use(arguments[words.index("PROPERTY") + 1], KIND_OF_SCOPE[scope])]
    if command.name in ("set_target_properties", "set_directory_properties") and "PROPERTIES" in words:
        kind = Kind.TARGET if command.name == "set_target_properties" else Kind.DIRECTORY
        names_and_values = arguments[words.index("PROPERTIES") + 1 :]
        return [Use(name, kind) for name in names_and_values[::2]]
    if command.name == "get_cmake_property":
        return [Use(arguments[-1], Kind.GLOBAL)]
    if command.name == "get_directory_property" and "DEFINITION" not in words:
        return [Use(arguments[-1], Kind.DIRECTORY)]
    if command.name == "get_target_property":
        return [Use(arguments[-1], Kind.TARGET)]
    return []


def uses_within(argument: Word) -> list[Use]:
    """Returns what any argument can read: a property in a generator expression, or a cache entry as a variable."""
    properties = re.findall(r"\$<TARGET_PROPERTY:(?:[^,<>]*,)?(\w+)>", argument.text)
    cache_entries = re.findall(r"\b_CudaPathfinder_\w+", argument.text)
    uses = [Use(Word(argument.place, name), Kind.TARGET) for name in properties]
    return uses + [Use(Word(argument.place, name), Kind.CACHE) for name in cache_entries]


def is_ours(name: str, kind: Kind | None) -> bool:
    if kind is Kind.CACHE:
        return name not in PUBLIC_CACHE_ENTRIES
    # The properties that CMake defines are in capitals, and none starts with an underscore.
    fixed_part = re.sub(r"\$\{\w+\}", "", name)
    return name.startswith("_") or "PATHFINDER" in fixed_part or fixed_part != fixed_part.upper()


def uses_in_cmake(file: Path) -> list[Use]:
    uses = []
    # A long name is sometimes put into a variable first.
    private_name_of_reference: dict[str, str] = {}
    for command in cmake_commands(file):
        words = [argument.text for argument in command.arguments]
        if command.name == "set" and len(words) == 2 and words[1].startswith("_"):
            private_name_of_reference["${" + words[0] + "}"] = words[1]
        for use in direct_uses(command):
            name = private_name_of_reference.get(use.name.text, use.name.text)
            uses.append(Use(Word(use.name.place, name), use.kind))
        for argument in command.arguments:
            uses += uses_within(argument)
    return [use for use in uses if is_ours(use.name.text, use.kind)]


def functions_in_cmake(file: Path) -> list[str]:
    return [command.arguments[0].text for command in cmake_commands(file) if command.name in ("function", "macro")]


def uses_in_cpp(file: Path, cmake_functions: list[str]) -> list[Use]:
    """Takes every private name in a string literal for state, unless it is that of a CMake function or a target."""
    uses = []
    for literal in cpp_strings(file):
        for name in re.findall(r"\b(?:_CUDA_PATHFINDER\w*|_CudaPathfinder_\w+|_cuda_pathfinder_\w+)", literal.text):
            if name not in cmake_functions and f"TARGET {name}" not in literal.text:
                uses.append(Use(Word(literal.place, name), None))
    return uses


def all_uses() -> list[Use]:
    uses = []
    cmake_functions = []
    for file in CHECKOUT.glob("cmake/**/*.cmake"):
        uses += uses_in_cmake(file)
        cmake_functions += functions_in_cmake(file)
    for file in CHECKOUT.glob("helper/report/*.cpp"):
        uses += uses_in_cpp(file, cmake_functions)
    return uses


def describes(entry: Entry, use: Use) -> bool:
    if use.kind is not None and use.kind is not entry.kind:
        return False
    fixed_parts = re.split(r"<\w+>", entry.name.text)
    pattern = ".*".join(re.escape(part) for part in fixed_parts)
    return re.fullmatch(pattern, use.name.text) is not None


def check_state_list() -> list[Problem]:
    entries = listed_entries()
    uses = all_uses()
    problems = []
    for use in uses:
        if not any(describes(entry, use) for entry in entries):
            kind = use.kind.value if use.kind else "cache entry or property"
            sentence = f"The {kind} {use.name.text} is used here, so the comment in cmake/state.cmake must list it."
            problems.append(Problem(use.name.place, sentence))
    for entry in entries:
        if not any(describes(entry, use) for use in uses):
            sentence = f"This lists {entry.name.text}, but nothing sets or reads a {entry.kind.value} of that name."
            problems.append(Problem(entry.name.place, sentence))
    return problems


def check_protocol() -> list[Problem]:
    cmake_file = CHECKOUT / "cmake/search.cmake"
    cpp_file = CHECKOUT / "helper/model/cmake_call.hpp"
    in_cmake = re.search(r"^ *set\(CALL_PROTOCOL (\d+)\)", read(cmake_file), re.MULTILINE)
    in_cpp = re.search(r"\bcmake_protocol_version = (\d+);", cpp_code(cpp_file, keep_strings=False))
    if not in_cmake:
        return [Problem(Place(cmake_file, 1), "This file must state the protocol as set(CALL_PROTOCOL <number>).")]
    if not in_cpp:
        return [Problem(Place(cpp_file, 1), "This file must state the protocol as cmake_protocol_version = <number>.")]
    if in_cmake[1] != in_cpp[1]:
        sentence = (
            f"The protocol number is {in_cmake[1]} here and {in_cpp[1]} in "
            f"helper/model/cmake_call.hpp:{place_of(cpp_file, in_cpp).line}. The two must be equal."
        )
        return [Problem(place_of(cmake_file, in_cmake), sentence)]
    return []


if __name__ == "__main__":
    sys.exit(report(check_state_list() + check_protocol()))
