"""What the checks of the source tree share: reading C++ and CMake files, and reporting problems."""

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

CMAKE_TOKEN = re.compile(
    r"""
      (?P<comment> \#\[(?P<comment_level>=*)\[.*?\](?P=comment_level)\] | \#[^\n]* )
    | \[(?P<level>=*)\[ (?P<bracketed>.*?) \](?P=level)\]
    | " (?P<quoted>(?:\\.|[^"\\])*) "
    | (?P<open>\()
    | (?P<close>\))
    | (?P<plain>(?:\\.|[^\s()"\#\\])+)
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


@dataclass(frozen=True)
class Word:
    """A piece of source text, and where it starts."""

    place: Place
    text: str


@dataclass(frozen=True)
class CMakeCommand:
    name: str
    arguments: list[Word]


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


def cpp_strings(file: Path) -> list[Word]:
    """Returns the string literals of a C++ file."""
    return [Word(place_of(file, token), token[0]) for token in CPP_TOKEN.finditer(read(file)) if token["string"]]


def cmake_commands(file: Path) -> list[CMakeCommand]:
    """Returns the commands of a CMake file. Arguments lose their quotes, and variables are not expanded."""
    commands: list[CMakeCommand] = []
    depth = 0
    for token in CMAKE_TOKEN.finditer(read(file)):
        if token["comment"]:
            continue
        if token["open"]:
            depth += 1
        elif token["close"]:
            depth -= 1
        elif depth == 0:
            commands.append(CMakeCommand(token[0].lower(), []))
        else:
            text = token["plain"] or token["quoted"] or token["bracketed"] or ""
            commands[-1].arguments.append(Word(place_of(file, token), text))
    return commands


def report(problems: list[Problem]) -> int:
    """Prints the problems as a compiler would, and returns the exit status."""
    for problem in sorted(set(problems)):
        file = problem.place.file.relative_to(CHECKOUT).as_posix()
        print(f"{file}:{problem.place.line}: {problem.sentence}", file=sys.stderr)
    return 1 if problems else 0
