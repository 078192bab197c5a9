#!/usr/bin/env python3
"""random_projects.py <installed copy> <count> [<first seed> [<cmake>]]

Compares the build check's verdict with what really happens, on random projects that use tiny made-up installs.

Each project is built with CudaPathfinder_CHECK=WARN, so that there is both a verdict and something to run. Every
program and shared library then prints the headers that it was compiled with and the files that it has loaded.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from made_up_installs import RELEASES, make_installs, make_opener
from random_project import Project


def run(*command, env=None):
    variables = {"PATH": os.environ["PATH"], "CUDA_PATHFINDER_CHECK": "OFF", **(env or {})}
    done = subprocess.run(command, env=variables, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stdout}")
    return done.stdout


def faults_in(output, pinned_components, exact_files):
    """What is mixed in the lines `<target> <component> <header's install> <library's install> <must be ours>`."""
    faults = []
    majors = set()
    for line in output.splitlines():
        _, component, header, library, header_must_be_selected = line.split()
        if header_must_be_selected == "1" and RELEASES[header] != RELEASES["selected"]:
            faults.append(f"not the selected header: {line}")
        if library == "-":
            continue
        majors.add(RELEASES[library][0])
        if RELEASES[header] != RELEASES[library]:
            faults.append(f"header and library differ: {line}")
        is_selected = library == "selected" or (not exact_files and RELEASES[library] == RELEASES["selected"])
        if component in pinned_components and not is_selected:
            faults.append(f"not the selected library: {line}")
    if majors - {RELEASES["selected"][0]}:
        faults.append("another major is loaded")
    return faults


class Comparison:
    def __init__(self, prefix, cmake, work):
        self.prefix, self.cmake, self.work = prefix, cmake, work
        self.installs = make_installs(work)
        self.opener = make_opener(work)
        # Every project starts from this one's knowledge of the compiler, which saves most of the time.
        (work / "first").mkdir()
        (work / "first/CMakeLists.txt").write_text("cmake_minimum_required(VERSION 3.24)\nproject(p C)\n")
        run(cmake, "-G", "Ninja", "-S", work / "first", "-B", work / "first/build")
        self.compiler_facts = next((work / "first/build/CMakeFiles").glob("[0-9]*"))

    def build(self, project, source):
        """Returns the targets that the check has warned about."""
        build = source / "build"
        shutil.copytree(self.compiler_facts, build / "CMakeFiles" / self.compiler_facts.name)
        options = {
            "CMAKE_PLATFORM_INFO_INITIALIZED": 1,
            "CMAKE_EXECUTABLE_FORMAT": "ELF",
            "CMAKE_PREFIX_PATH": self.prefix,
            "CUDAToolkit_ROOT": self.installs / "selected",
            "CudaPathfinder_CHECK": "WARN",
            "CudaPathfinder_RPATH": project.rpath_mode,
        }
        definitions = [f"-D{name}={value}" for name, value in options.items()]
        run(self.cmake, "-G", project.generator, "-S", source, "-B", build, *definitions)
        return set(re.findall(r"warning: CudaPathfinder: (\w+) is built", run(self.cmake, "--build", build)))

    def faults_of(self, project, target, source):
        path = source / "build/out" / target.file_name()
        command = [path] if target.kind == "program" else [self.opener, path, f"use_{target.name}"]
        pinned = target.components_through_ours()
        is_exact = project.rpath_mode == "PIN"
        faults = faults_in(run(*command), pinned, is_exact)
        # A library counts even if another one that was loaded before it answers all the calls.
        for install in re.findall(r"/installs/(\w+)/", run("ldd", path)):
            if RELEASES[install][0] != RELEASES["selected"][0]:
                faults.append(f"another major is loaded from {install}")
        if is_exact and not faults:
            # What the project has found by itself may follow LD_LIBRARY_PATH, but our files must not.
            output = run(*command, env={"LD_LIBRARY_PATH": str(self.installs / "older/lib64")})
            faults = [fault for fault in faults_in(output, pinned, True) if "selected library" in fault]
        return faults

    def compare(self, seed):
        """Returns the outcome, and a description if the check was wrong."""
        source = self.work / f"project {seed}"
        project = Project(seed, self.installs)
        project.write(source)
        try:
            warned = self.build(project, source)
            roots = [target for target in project.targets if target.can_be_run() and target.components_through_ours()]
            faults = {root.name: self.faults_of(project, root, source) for root in roots}
        except RuntimeError as error:
            return "broken", f"seed {seed}: {error}"

        explained = set()
        for root in roots:
            names = {target.name for target in root.with_dependencies()}
            if faults[root.name]:
                explained |= names
                if not names & warned:
                    return "silent mix", f"seed {seed}: {root.name}: {faults[root.name]}"
        if warned - explained:
            return "needless refusal", f"seed {seed}: {sorted(warned - explained)}"
        shutil.rmtree(source)
        return ("rightly refused" if warned else "rightly accepted"), None


def main(prefix, count, first_seed="1", cmake="cmake"):
    work = Path(tempfile.mkdtemp(prefix="random-projects-")).resolve()
    comparison = Comparison(Path(prefix).resolve(), cmake, work)
    outcomes = Counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for outcome, problem in pool.map(comparison.compare, range(int(first_seed), int(first_seed) + int(count))):
            outcomes[outcome] += 1
            if problem:
                print(f"{outcome}, {problem}", flush=True)
    print(dict(outcomes))
    # Both verdicts must occur, or the projects test nothing.
    if set(outcomes) != {"rightly refused", "rightly accepted"}:
        sys.exit(f"The projects that went wrong are kept in {work}.")
    shutil.rmtree(work)


if __name__ == "__main__":
    main(*sys.argv[1:])
