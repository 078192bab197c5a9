#!/usr/bin/env python3
"""until_it_starts.py <installed copy> <package cache> <work directory> <link style> <rounds> [<seed>]

Builds one file of each kind in a link style, on CUDA 13.0 and on 13.5. Then it changes their surroundings at random, and
starts them. A run with the check turned off shows what the process gets. With the check on, a wrong release must never
pass in silence, and a right one must never be refused. One kind of file can fail before any check: a program with a run
path of its own, once the files that it names by their paths are gone. That outcome is counted as "file gone".
"""

import os
import random
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

PROJECT = Path(__file__).resolve().parent.parent / "consumer/projects/starting"
SETS = {(13, 0): "wheels13", (13, 5): "compiler13_5", (13, 1): "conda13"}
STYLES = {
    "pinned": [],
    "bundle": ["-DBUNDLE=ON"],
    "wheel": ["-DSKBUILD_STATE=wheel"],
    "build": ["-DCudaPathfinder_RPATH=BUILD"],
    "none": ["-DCudaPathfinder_RPATH=NONE"],
}
KINDS = ["program", "with_own_library", "shared", "module", "opener", "loader"]
CHANGES = ["nothing", "move", "delete", "other release"]
NAMES = ["libcudart.so.13", "libcupti.so.13", "libnvrtc.so.13"]
IMPORT = "import ctypes, sys; [ctypes.CDLL(file) for file in sys.argv[2:]]; sys.path[0] = sys.argv[1]; import module"


def run(*command, **variables):
    environment = {"PATH": os.environ["PATH"], **{name: str(value) for name, value in variables.items() if value}}
    return subprocess.run(command, env=environment, cwd="/", capture_output=True, text=True, check=False)


def must(*command, **variables):
    done = run(*command, **variables)
    assert done.returncode == 0, done.stdout + done.stderr


def site_of(venv):
    return next(venv.glob("lib/python3*/site-packages"))


def library_directory(cache, release):
    root = cache / SETS[release]
    return root / "lib" if (root / "conda-meta").is_dir() else site_of(root) / "nvidia/cu13/lib"


def identity(file):
    with open(file, "rb") as stream:
        return stream.read(4096), os.path.getsize(file)


def package_of(file):
    return "cupti" if "nvperf" in file.name else file.name.split(".")[0].split("-")[0].removeprefix("lib")


class Trial:
    def __init__(self, prefix, cache, work, style, release):
        self.helper, self.cache, self.style, self.release = prefix / "bin/cuda-pathfinder", cache, style, release
        self.venv, self.build = work / "venv", work / "build"
        directories = [(each, library_directory(cache, each)) for each in SETS] + [
            ((13, 0), Path("/usr/local/cuda/lib64"))
        ]
        self.releases = {identity(file): each for each, path in directories for file in path.glob("lib[cn][uv]*.so*")}
        must(sys.executable, "-m", "venv", "--without-pip", self.venv)
        self.site = site_of(self.venv)
        self.put_wheels(release, everything=True)
        must("cmake", "-GNinja", "-S", PROJECT, "-B", self.build, f"-DCMAKE_PREFIX_PATH={prefix}", *STYLES[style],
             f"-DPython_EXECUTABLE={self.venv}/bin/python")  # fmt: skip
        must("cmake", "--build", self.build)
        self.prefix = self.site if style == "wheel" else work / "installed"
        must("cmake", "--install", self.build, "--prefix", self.prefix, "--strip")

    def put_wheels(self, release, everything=False):
        for entry in self.site.glob("nvidia*"):
            shutil.rmtree(entry)
        if release is not None:
            source = site_of(self.cache / SETS[release])
            for part in [*source.glob("nvidia_*"), source / ("nvidia" if everything else "nvidia/cu13/lib")]:
                shutil.copytree(part, self.site / part.relative_to(source), copy_function=os.link)

    def start(self, kind, directory, rival, hosts, check=None):
        variables = {"LD_LIBRARY_PATH": rival, "CUDA_PATHFINDER_CHECK": check, "SKIP_COMPANIONS": self.skips_companions}
        if kind == "shared":
            return run(self.build / "host", *hosts, directory / "libshared.so", **variables)
        if kind == "module":
            return run(sys.executable, "-B", "-c", IMPORT, directory, *hosts, **variables)
        done = run(directory / kind, LD_PRELOAD=" ".join(map(str, hosts)), **variables)
        # A file that the program names by its path is mapped beside a preloaded one, which gets all of the calls.
        for host in hosts if kind == "with_own_library" else ():
            stem = f"/{host.name.split('.')[0]}.so"
            lines = done.stdout.splitlines(keepends=True)
            done.stdout = "".join(line for line in lines if stem not in line or str(self.venv) not in line)
        return done

    def releases_in(self, done):
        files = {Path(line.removeprefix("loaded: ")) for line in done.stdout.splitlines() if "libown" not in line}
        return {file: self.releases[identity(file)] for file in files}

    def is_right(self, releases):
        packages = {package_of(file) for file in releases}
        pairs = {(package_of(file), release) for file, release in releases.items()}
        return len(packages) == 3 and len(pairs) == 3 and min(releases.values()) >= self.release

    def judge(self, kind, directory, rival, hosts, is_untouched):
        """Returns the outcome in a word."""
        unchecked = self.start(kind, directory, rival, hosts, "OFF")
        done = self.start(kind, directory, rival, hosts)
        said = f"{unchecked.stdout}{unchecked.stderr}--- with the check:\n{done.stdout}{done.stderr}"
        if self.style in ("build", "none") and kind != "loader":
            assert (done.returncode, self.releases_in(done), done.stderr) == (
                unchecked.returncode,
                self.releases_in(unchecked),
                unchecked.stderr,
            ), said
            is_pinned = self.style == "build" and directory == self.build and is_untouched and kind != "opener"
            assert not is_pinned or all(self.venv in file.parents for file in self.releases_in(done)), said
            return "plain"
        if is_untouched and self.style not in ("build", "none"):
            home = self.prefix if self.style == "bundle" and directory != self.build else self.venv
            if kind != "loader" or self.style != "wheel":
                assert done.returncode == 0 and all(home in file.parents for file in self.releases_in(done)), said
        if unchecked.returncode != 0:
            assert self.style == "pinned" and kind == "with_own_library", said
            assert f"{self.site}/nvidia" in done.stderr and done.returncode == 127, said
            verdict = run(self.helper, "check", directory / kind, LD_LIBRARY_PATH=rival)
            assert verdict.returncode != 0 and "which is gone" in verdict.stderr, said + verdict.stderr
            return "file gone"
        if kind != "loader" and kind != "module" and not hosts and not (self.style == "wheel" and kind == "shared"):
            file = directory / ("libshared.so" if kind == "shared" else kind)
            verdict = run(self.helper, "check", file, LD_LIBRARY_PATH=rival)
            assert (verdict.returncode == 0) == self.is_right(self.releases_in(unchecked)), said + verdict.stderr
        if done.returncode == 0 and self.is_right(self.releases_in(done)):
            assert "was built for" not in done.stderr or "did not find NVIDIA's wheel" in done.stderr, said
            assert kind not in ("shared", "module") or len(
                {file.name.split(".so")[0] for file in self.releases_in(done)}
            ) == len(self.releases_in(done)), said
            return "ran"
        assert not self.is_right(self.releases_in(unchecked)) and "Fix: " in done.stderr, said
        assert (done.returncode == 0) == (kind == "shared"), said
        assert kind != "module" or "ImportError: " in done.stderr, said
        return "warned" if kind == "shared" else "stopped"

    def play(self, dice, change):
        directory = dice.choice([self.build, self.prefix / "package", self.prefix / "package"])
        rival, host = dice.choice([None, *SETS]), dice.choice([None, None, None, *SETS])
        hosts = (
            [library_directory(self.cache, host) / name for name in dice.sample(NAMES, dice.randint(1, 3))]
            if host
            else []
        )
        other = (13, 0) if self.release == (13, 5) else (13, 5)
        self.put_wheels({"delete": None, "other release": other}.get(change, self.release))
        self.skips_companions = self.style in ("build", "none") or dice.random() < 0.6
        moved = self.venv.with_name("moved")
        if change == "move":
            self.venv.rename(moved)
            directory = moved / directory.relative_to(self.venv) if self.venv in directory.parents else directory
        outcomes = []
        for kind in KINDS:
            print(self.style, self.release, kind, directory, change, "rival:", rival, "host:", *hosts)
            path = library_directory(self.cache, rival) if rival else None
            outcomes.append(self.judge(kind, directory, path, hosts, change == "nothing" and not hosts))
        if change == "move":
            moved.rename(self.venv)
        return outcomes


def main(prefix, cache, work, style, rounds, seed="1"):
    outcomes = Counter()
    for release in (13, 0), (13, 5):
        dice = random.Random(f"{seed} {style} {release}")
        trial = Trial(Path(prefix), Path(cache), Path(work, f"{style}-{release[1]}"), style, release)
        for number in range(int(rounds)):
            outcomes.update(trial.play(dice, CHANGES[number % len(CHANGES)]))
    print("outcomes:", dict(outcomes))


if __name__ == "__main__":
    main(*sys.argv[1:])
