#!/usr/bin/env python3
"""Checks the fix that cuda-pathfinder prints for each component against the real packages.

For each release, this makes an environment that has only the CUDA runtime, and asks for one component at a time.
The printed fix is resolved against the index. A copy of the environment then gets a placeholder for each file that
the resolved packages hold, and the same search must succeed there. With --apply, the fix is really run instead.

It needs micromamba and a C compiler on PATH, and without --apply also uv and zstd.
"""

import argparse
import collections
import enum
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from package_index import files_in_conda_package, files_in_wheel

CONDA_ADVICE = "in a conda environment, run: "
# micromamba cannot share its cache with another of its processes.
CONDA_CACHE = threading.Lock()


class Verdict(enum.Enum):
    INSTALLED = "needs no fix"
    TRUE = "true fixes"
    NO_PACKAGE = "no command, since no package has it"
    UNRESOLVED = "conda fixes that do not resolve on this index"
    FALSE = "FALSE FIXES"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    url: str


@dataclass(frozen=True)
class Release:
    is_conda: bool
    number: str

    def __str__(self) -> str:
        return f"{'conda' if self.is_conda else 'wheels'} {self.number}"

    def runtime(self) -> list[str]:
        if self.is_conda:
            return ["cuda-cudart", f"cuda-version={self.number}"]
        suffix = "-cu12" if self.number.startswith("12.") else ""
        return [f"nvidia-cuda-runtime{suffix}=={self.number}.*"]


class UnresolvedError(Exception):
    pass


def run(*command: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, text=True, capture_output=True, check=options.pop("check", False), **options)


@functools.cache
def resolve_wheels(requirements: tuple[str, ...]) -> list[Package]:
    done = run(
        "uv", "pip", "compile", "--only-binary=:all:", "--format=pylock.toml", "-", input="\n".join(requirements)
    )
    if done.returncode != 0:
        raise UnresolvedError(done.stderr)
    return [
        Package(each["name"], each["version"], each["wheels"][0]["url"])
        for each in tomllib.loads(done.stdout)["packages"]
    ]


@functools.cache
def resolve_conda(specifications: tuple[str, ...]) -> list[Package]:
    with CONDA_CACHE:
        done = run("micromamba", "create", "--dry-run", "--json", "-n", "unused", "-c", "conda-forge", *specifications)
    if done.returncode != 0:
        raise UnresolvedError("; ".join(json.loads(done.stdout).get("solver_problems", [done.stdout])))
    return [Package(each["name"], each["version"], each["url"]) for each in json.loads(done.stdout)["actions"]["LINK"]]


@functools.cache
def files_in(package: Package) -> list[str]:
    if not re.match(r"(lib)?(cu|nv|npp|nccl|mathdx|nsight)", package.name):
        return []
    return files_in_wheel(package.url) if package.url.endswith(".whl") else files_in_conda_package(package.url)


class Checker:
    def __init__(self, helper: Path, release: Release, work: Path, applies: bool) -> None:
        self.helper = helper
        self.release = release
        self.work = work
        self.applies = applies
        self.environment = work / "environment"
        components = json.loads(run(helper, "list", "--format=json", check=True).stdout)["components"]
        self.components = list(components)
        self.headers = tuple(f"/{each['header']}" for each in components.values() if each["header"])

        if release.is_conda:
            run(
                "micromamba",
                "create",
                "-y",
                "-p",
                self.environment,
                "-c",
                "conda-forge",
                *release.runtime(),
                check=True,
            )
        else:
            run(sys.executable, "-m", "venv", self.environment, check=True)
            run(self.environment / "bin/pip", "install", *release.runtime(), check=True)
        shutil.copytree(self.environment, work / "unchanged", symlinks=True)
        (work / "empty.c").write_text("int unused;\n")
        run("cc", "-shared", "-o", "empty.so", "empty.c", cwd=work, check=True)
        run("ar", "rc", "empty.a", cwd=work, check=True)

    def variables(self, environment: Path) -> dict[str, str]:
        variables = {
            name: value
            for name, value in os.environ.items()
            if not re.match("CONDA_|VIRTUAL_ENV|CUDA|PYTHONPATH", name)
        }
        variables["CONDA_PREFIX" if self.release.is_conda else "VIRTUAL_ENV"] = str(environment)
        variables["PATH"] = f"{environment}/bin:{variables['PATH']}"
        return variables | {"MAMBA_EXE": "micromamba", "MAMBA_ALWAYS_YES": "true"}

    def search(self, component: str, variables: dict[str, str]) -> dict[str, Any]:
        """The runtime is asked for too, since it decides the release."""
        done = run(
            self.helper, "find", "cudart", component, "--sources=site-packages,conda", "--format=json", env=variables
        )
        result: dict[str, Any] = json.loads(done.stdout)["components"][component]
        return result

    def add_placeholders(self, package: Package, root: Path) -> None:
        for name in files_in(package):
            path = root / name
            placeholder = "empty.c"
            if re.search(r"\.so(\.[\d.]+)?$|(^|/)bin/[^/]+$", name):
                placeholder = "empty.so"
            elif name.endswith(".a"):
                placeholder = "empty.a"
            elif not name.endswith((".bc", *self.headers)):
                continue
            if not os.path.lexists(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(self.work / placeholder, path)
        if package.url.endswith(".whl"):
            record = root / f"{package.name.replace('-', '_')}-{package.version}.dist-info/RECORD"
        else:
            record = root / f"conda-meta/{package.name}-{package.version}-0.json"
        record.parent.mkdir(parents=True, exist_ok=True)
        record.touch()

    def imitate(self, fix: str, copy: Path) -> dict[str, str]:
        """Does to a copy of the environment what the fix would do, and returns the variables that activate it."""
        shutil.copytree(self.environment, copy, symlinks=True, ignore=shutil.ignore_patterns("pip", "setuptools"))
        variables = self.variables(copy)
        words = shlex.split(fix.removeprefix(CONDA_ADVICE))
        arguments = [word for word in words[2:] if not word.startswith("-") and word != "conda-forge"]
        if words[0] == "pip":
            root = next(copy.glob("lib/python*/site-packages"))
            packages = resolve_wheels((*self.release.runtime(), *arguments))
        elif self.release.is_conda:
            root = copy
            packages = resolve_conda((*self.release.runtime(), *arguments))
        else:
            root = copy / "conda"
            packages = resolve_conda(tuple(arguments))
            variables["CONDA_PREFIX"] = str(root)
        for package in packages:
            is_numbered_like_cuda = re.match(r"nvidia-(cuda-(?!cccl)|nvvm)", package.name)
            if is_numbered_like_cuda and not package.version.startswith(f"{self.release.number}."):
                raise UnresolvedError(f"it brings {package.name} {package.version}")
            self.add_placeholders(package, root)
        return variables

    def check(self, component: str) -> tuple[Verdict, str]:
        variables = self.variables(self.environment)
        before = self.search(component, variables)
        if before["found"]:
            return Verdict.INSTALLED, ""
        match = re.search(rf"Fix: ((?:{CONDA_ADVICE})?(?:pip|conda|micromamba) install .*)", before["error"])
        if not match:
            return Verdict.NO_PACKAGE, before["error"].splitlines()[-1].strip()
        fix = match[1]
        if self.applies:
            run("sh", "-ec", fix, env=variables)
            after = self.search(component, variables)
            shutil.rmtree(self.environment)
            shutil.copytree(self.work / "unchanged", self.environment, symlinks=True)
        else:
            try:
                after = self.search(component, self.imitate(fix, self.work / component))
            except UnresolvedError as error:
                return (Verdict.FALSE if fix.startswith("pip") else Verdict.UNRESOLVED), f"{fix}\n    {error}"
            finally:
                shutil.rmtree(self.work / component)
        return (Verdict.TRUE, fix) if after["found"] else (Verdict.FALSE, f"{fix}\nAfter it: {after['error']}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("helper", type=Path, help="the cuda-pathfinder program")
    parser.add_argument("--wheels", nargs="*", default=["12.4", "12.9", "13.0", "13.5"], metavar="RELEASE")
    parser.add_argument("--conda", nargs="*", default=["12.8", "13.1"], metavar="RELEASE")
    parser.add_argument("--components", nargs="+", help="by default, all")
    parser.add_argument("--apply", action="store_true", help="really run each fix; every one must then be true")
    parser.add_argument("--partial-index", action="store_true", help="the index may lack some of conda-forge's builds")
    options = parser.parse_args()
    allowed = {Verdict.TRUE} if options.apply else set(Verdict) - {Verdict.FALSE}
    if not options.partial_index:
        allowed.discard(Verdict.UNRESOLVED)

    is_good = True
    releases = [Release(False, number) for number in options.wheels] + [
        Release(True, number) for number in options.conda
    ]
    for release in releases:
        with tempfile.TemporaryDirectory() as work, ThreadPoolExecutor(1 if options.apply else 4) as pool:
            checker = Checker(options.helper.resolve(), release, Path(work), options.apply)
            components = options.components or checker.components
            counts: collections.Counter[Verdict] = collections.Counter()
            for component, (verdict, detail) in zip(components, pool.map(checker.check, components), strict=True):
                counts[verdict] += 1
                is_good = is_good and verdict in allowed
                if verdict not in (Verdict.TRUE, Verdict.INSTALLED):
                    print(f"  {component}: {verdict.name}: {detail}", flush=True)
        print(f"{release}: " + "; ".join(f"{counts[verdict]} {verdict.value}" for verdict in Verdict), flush=True)
    return 0 if is_good else 1


if __name__ == "__main__":
    sys.exit(main())
