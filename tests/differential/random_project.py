"""Makes up one CMake project from a seed, for random_projects.py."""

import random
from dataclasses import dataclass, field

from made_up_installs import HEADERS, RELEASES

# In these templates, @T@ is the target, @SCOPE@ is PRIVATE or PUBLIC, @DIR@ is a directory of another install, and @NEW@
# is an unused name.
IMPORTED = "add_library(@NEW@ INTERFACE IMPORTED)\ntarget_link_libraries(@T@ @SCOPE@ @NEW@)\n"
WAYS_TO_INCLUDE = [
    "target_include_directories(@T@ @SCOPE@ @DIR@)",
    "target_include_directories(@T@ BEFORE @SCOPE@ @DIR@)",
    "target_include_directories(@T@ SYSTEM @SCOPE@ @DIR@)",
    "target_include_directories(@T@ @SCOPE@ $<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:C>:@DIR@>>)",
    "target_compile_options(@T@ @SCOPE@ -I@DIR@)",
    'target_compile_options(@T@ @SCOPE@ "SHELL:-isystem @DIR@")',
    'target_compile_options(@T@ @SCOPE@ "SHELL:-isystem @DIR@" -MMD)',
    'set_property(TARGET @T@ APPEND_STRING PROPERTY COMPILE_FLAGS " -I@DIR@")',
    "set_property(SOURCE @T@.c APPEND PROPERTY INCLUDE_DIRECTORIES @DIR@)",
    'set_property(TARGET @T@ APPEND PROPERTY C_COMPILER_LAUNCHER sh "${CMAKE_SOURCE_DIR}/wrapper.sh" -I@DIR@)',
    "set_property(TARGET @T@ APPEND PROPERTY C_COMPILER_LAUNCHER env CPATH=@DIR@)",
    IMPORTED + "set_property(TARGET @NEW@ PROPERTY INTERFACE_INCLUDE_DIRECTORIES @DIR@)",
    "add_definitions(-I@DIR@)",
    "include_directories(@DIR@)",
    'string(APPEND CMAKE_C_FLAGS " -I@DIR@")',
]
WAYS_NOT_TO_INCLUDE = [
    "target_include_directories(@T@ @SCOPE@ $<$<COMPILE_LANGUAGE:CXX>:@DIR@>)",
    "target_include_directories(@T@ @SCOPE@ $<$<CONFIG:Other>:@DIR@> $<INSTALL_INTERFACE:@DIR@>)",
    'target_compile_options(@T@ @SCOPE@ "SHELL:-iquote @DIR@")',
    'target_compile_options(@T@ @SCOPE@ "SHELL:-idirafter @DIR@")',
]
WAYS_TO_GIVE_A_RUN_PATH = [
    "target_link_options(@T@ @SCOPE@ LINKER:-rpath,@DIR@)",
    'target_link_options(@T@ BEFORE @SCOPE@ "LINKER:SHELL:-rpath @DIR@")',
    "target_link_libraries(@T@ @SCOPE@ -Wl,-rpath=@DIR@)",
    "target_link_libraries(@T@ @SCOPE@ -Wl,--enable-new-dtags)",
    "target_link_directories(@T@ @SCOPE@ @DIR@)",
    'set_property(TARGET @T@ APPEND_STRING PROPERTY LINK_FLAGS " -Xlinker -rpath -Xlinker @DIR@")',
    "set_property(TARGET @T@ APPEND PROPERTY BUILD_RPATH @DIR@)",
    'set_property(TARGET @T@ APPEND PROPERTY C_LINKER_LAUNCHER sh "${CMAKE_SOURCE_DIR}/wrapper.sh" -Wl,-rpath,@DIR@)',
    IMPORTED
    + 'set_property(TARGET @NEW@ PROPERTY INTERFACE_LINK_OPTIONS "$<HOST_LINK:SHELL:-Xlinker -rpath -Xlinker @DIR@>")',
    'string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,-rpath,@DIR@")\nstring(APPEND CMAKE_SHARED_LINKER_FLAGS " -Wl,-R@DIR@")',
]
# @C@ is the component.
WAYS_TO_FIND_A_LIBRARY = [
    "find_library(@NEW@ @C@ PATHS @DIR@ NO_DEFAULT_PATH REQUIRED)\ntarget_link_libraries(@T@ @SCOPE@ ${@NEW@})",
    "target_link_directories(@T@ PUBLIC @DIR@)\ntarget_link_libraries(@T@ @SCOPE@ @C@)",
    "add_library(@NEW@ SHARED IMPORTED)\nset_property(TARGET @NEW@ PROPERTY IMPORTED_LOCATION @DIR@/lib@C@.so)\n"
    "target_link_libraries(@T@ @SCOPE@ @NEW@)",
]
WAYS_TO_NAME_A_TARGET = ["{}", "{}", "$<BUILD_INTERFACE:{}>", "$<$<NOT:$<CONFIG:Other>>:{}>"]

# Runs a compiler with one more first argument, as mpicc does. Several of these may be chained.
WRAPPER = """flag=$1; shift; before=
while [ "${1##*/}" != cc ]; do before="$before '$1'"; shift; done
compiler=$1; shift
eval exec "$before" '"$compiler" "$flag" "$@"'
"""


@dataclass(eq=False)
class Target:
    name: str
    kind: str
    directory: str
    dependencies: list = field(default_factory=list)
    ours: set = field(default_factory=set)  # the components whose targets it links itself
    called: set = field(default_factory=set)
    lines: list = field(default_factory=list)

    def with_dependencies(self):
        return [self] + [each for dependency in self.dependencies for each in dependency.with_dependencies()]

    def components_through_ours(self):
        return {component for target in self.with_dependencies() for component in target.ours}

    def can_be_run(self):
        return self.kind in ("program", "SHARED", "MODULE")

    def file_name(self):
        return self.name if self.kind == "program" else f"lib{self.name}.so"

    def source(self):
        text = "#include <stdio.h>\n"
        for component in HEADERS:
            macro = f"CUDA_PATHFINDER_{component.upper()}_STAMP"
            text += f"#ifdef {macro}\n#define ours_{component} 1\n#else\n#define ours_{component} 0\n#endif\n"
        body = "".join(f"  void use_{each.name}(void); use_{each.name}();\n" for each in self.dependencies)
        for component in sorted(self.called):
            text += f"#include <{HEADERS[component]}>\n"
            # CUPTI's headers require the runtime's.
            is_ours = "ours_cudart || ours_cupti" if component == "cudart" else f"ours_{component}"
            body += f'  printf("{self.name} {component} %s %s %d\\n", {component}_HEADER, {component}_library(), {is_ours});\n'
        if "cupti" in self.called:
            body += f'  printf("{self.name} cudart %s - %d\\n", cudart_HEADER, ours_cudart || ours_cupti);\n'
        text += f"void use_{self.name}(void) {{\n{body}}}\n"
        if self.kind == "program":
            text += f"int main(void) {{ use_{self.name}(); }}\n"
        return text


class Project:
    def __init__(self, seed, installs):
        self.random = random.Random(seed)
        self.installs = installs
        self.name_count = 0
        self.generator = self.random.choice(["Ninja", "Ninja", "Unix Makefiles", "Ninja Multi-Config"])
        self.rpath_mode = self.random.choice(["PIN", "PIN", "PIN", "BUILD"])
        # Before 3.17, link options stop at a static library that links a target privately.
        self.policies = self.random.choice(["3.24", "3.24", "3.16"])
        self.directories = ["."] + self.random.sample(["a", "b", "a/c"], self.random.randint(0, 3))
        if "a/c" in self.directories and "a" not in self.directories:
            self.directories.append("a")

        self.targets = []
        for _ in range(self.random.randint(0, 4)):
            self.add_target(self.random.choice(["STATIC", "STATIC", "SHARED", "SHARED", "OBJECT"]))
        for _ in range(self.random.randint(1, 2)):
            self.add_target(self.random.choice(["program", "program", "MODULE"]))
        self.link_unused_libraries()
        if not any(target.ours for target in self.targets):
            self.link_ours(self.targets[-1], "cupti")
        for _ in range(self.random.choice([0, 1, 1, 2, 3])):
            self.disturb(self.random.choice(self.targets))

    def scope(self):
        return self.random.choice(["PRIVATE", "PUBLIC"])

    def link(self, target, name):
        item = self.random.choice(WAYS_TO_NAME_A_TARGET).format(name)
        target.lines.append(f"target_link_libraries({target.name} {self.scope()} {item})")

    def link_ours(self, target, component):
        target.ours.add(component)
        target.called.add(component)
        self.link(target, f"CudaPathfinder::{component}")

    def link_library(self, target, library):
        target.dependencies.append(library)
        self.link(target, library.name)

    def is_used(self, library):
        return any(library in target.dependencies for target in self.targets)

    def add_target(self, kind):
        target = Target(f"t{len(self.targets)}", kind, self.random.choice(self.directories))
        for library in self.targets:
            # The objects of an object library go only into a target that links it directly, and may go into only one.
            may_link = library.kind in ("STATIC", "SHARED") or (
                library.kind == "OBJECT" and kind != "OBJECT" and not self.is_used(library)
            )
            if may_link and self.random.random() < 0.5:
                self.link_library(target, library)
        for component in HEADERS:
            if self.random.random() < 0.3:
                self.link_ours(target, component)
        self.random.shuffle(target.lines)
        self.targets.append(target)

    def link_unused_libraries(self):
        for library in self.targets:
            if library.kind in ("STATIC", "SHARED", "OBJECT") and not self.is_used(library):
                self.link_library(self.targets[-1], library)

    def add_way(self, target, ways, directory, component=""):
        self.name_count += 1
        values = {
            "T": target.name,
            "SCOPE": self.scope(),
            "DIR": directory,
            "NEW": f"n{self.name_count}",
            "C": component,
        }
        text = self.random.choice(ways)
        for name, value in values.items():
            text = text.replace(f"@{name}@", str(value))
        target.lines.insert(self.random.randint(0, len(target.lines)), text)

    def disturb(self, target):
        """Leads a target to another install, in a way that may or may not matter."""
        other = self.installs / self.random.choice([name for name in RELEASES if name != "selected"])
        component = self.random.choice(list(HEADERS))
        kind = self.random.choice(["include", "include", "no include", "run path", "run path", "library", "call"])
        if kind == "include":
            self.add_way(target, WAYS_TO_INCLUDE, other / "include")
        elif kind == "no include":
            self.add_way(target, WAYS_NOT_TO_INCLUDE, other / "include")
        elif kind == "run path":
            self.add_way(target, WAYS_TO_GIVE_A_RUN_PATH, other / "lib64")
        elif kind == "library":
            target.called.add(component)
            self.add_way(target, WAYS_TO_INCLUDE, other / "include")
            self.add_way(target, WAYS_TO_FIND_A_LIBRARY, other / "lib64", component)
        else:
            # It calls a library that a static library links for it, with headers of its own.
            for library in target.dependencies:
                if library.kind == "STATIC" and library.ours:
                    target.called.add(min(library.ours))
                    self.add_way(target, WAYS_TO_INCLUDE, other / "include")

    def write(self, root):
        find = "find_package(CudaPathfinder REQUIRED COMPONENTS cudart cupti nvrtc)"
        lines = {directory: [] for directory in self.directories}
        lines["."] = [
            f"cmake_minimum_required(VERSION {self.policies})\nproject(p C)\nset(CMAKE_POSITION_INDEPENDENT_CODE ON)",
            'set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/out>")',
            'set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}/out>")',
            # Our targets are global, so any directory may find them.
            self.random.choice([find, "add_subdirectory(finder)"]),
        ]
        (root / "finder").mkdir(parents=True)
        (root / "finder/CMakeLists.txt").write_text(find + "\n")
        (root / "wrapper.sh").write_text(WRAPPER)
        for directory in sorted(self.directories):
            (root / directory).mkdir(exist_ok=True)
        for target in self.targets:
            (root / target.directory / f"{target.name}.c").write_text(target.source())
            if target.kind == "program":
                lines[target.directory].append(f"add_executable({target.name} {target.name}.c)")
            else:
                lines[target.directory].append(f"add_library({target.name} {target.kind} {target.name}.c)")
            lines[target.directory] += target.lines
        for directory in self.directories[1:]:
            parent, _, name = directory.rpartition("/")
            lines[parent or "."].append(f"add_subdirectory({name})")
        for directory, text in lines.items():
            (root / directory / "CMakeLists.txt").write_text("\n".join(text) + "\n")
