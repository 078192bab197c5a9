"""Reads C++ files for check_includes.py, and reports its problems."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent

CPP_TOKEN = re.compile(
    r"""
      (?P<comment> //[^\n]* | /\*.*?\*/ )
    | (?P<string> R"(?P<delimiter>\w*)\(.*?\)(?P=delimiter)" | "(?:\\.|[^"\\\n])*" )
    | '(?:\\.|[^'\\\n])'  # a character, which may be a double quote
    """,
    re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True, order=True)
class Place:
    file: Path
    line: int


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    sentence: str


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def place_of(file: Path, match: re.Match[str]) -> Place:
    """Returns where a match in the whole text of `file` starts."""
    return Place(file, match.string.count("\n", 0, match.start()) + 1)


def cpp_code(file: Path, *, keep_strings: bool) -> str:
    """Returns a C++ file's text without its comments. Every line keeps its number."""

    def replacement(token: re.Match[str]) -> str:
        if token["comment"] or (token["string"] and not keep_strings):
            return " " + "\n" * token[0].count("\n")
        return token[0]

    return CPP_TOKEN.sub(replacement, read(file))


def report(problems: list[Problem]) -> int:
    """Prints the problems as a compiler would, and returns the exit status."""
    for problem in sorted(set(problems)):
        file = problem.place.file.relative_to(CHECKOUT).as_posix()
        print(f"{file}:{problem.place.line}: {problem.sentence}", file=sys.stderr)
    return 1 if problems else 0
