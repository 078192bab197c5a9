"""Tiny toolkits for random_projects.py. Each header and library says which install it is from."""

import subprocess

RELEASES = {"selected": (13, 1), "twin": (13, 1), "older": (13, 0), "twelve": (12, 9)}
HEADERS = {"cudart": "cuda_runtime.h", "cupti": "cupti.h", "nvrtc": "nvrtc.h"}
CUPTI_API_VERSIONS = {(13, 1): 130101, (13, 0): 130001, (12, 9): 28}


def compile_c(output, code, *flags):
    subprocess.run(["cc", "-x", "c", "-", "-x", "none", "-o", output, *flags], input=code, text=True, check=True)


def make_library(directory, soname, code, *flags):
    compile_c(directory / soname, code, "-shared", "-fPIC", f"-Wl,-soname,{soname}", *flags)
    (directory / (soname.split(".so")[0] + ".so")).symlink_to(soname)


def make_install(root, name):
    major, minor = RELEASES[name]
    include, lib = root / "include", root / "lib64"
    (include / "crt").mkdir(parents=True)
    lib.mkdir()
    (include / "crt/host_defines.h").write_text("")
    (include / "cuda_runtime_api.h").write_text(f"#define CUDART_VERSION {major * 1000 + minor * 10}\n")
    (include / "cupti_version.h").write_text(f"#define CUPTI_API_VERSION {CUPTI_API_VERSIONS[major, minor]}\n")
    for component, header in HEADERS.items():
        text = f'#pragma once\n#define {component}_HEADER "{name}"\nconst char* {component}_library(void);\n'
        if component == "cupti":
            text += "#include <cuda_runtime.h>\n"
        (include / header).write_text(text)

    for component in ("cudart", "cupti"):
        code = f'const char* {component}_library(void) {{ return "{name}"; }}'
        make_library(lib, f"lib{component}.so.{major}", code)
    # NVRTC answers through its companion. As in NVIDIA's wheels, only some copies have a run path to find it with.
    companion = f"libnvrtc-builtins.so.{major}.{minor}"
    make_library(lib, companion, f'const char* install = "{name}";')
    code = f"""#include <dlfcn.h>
        const char* nvrtc_library(void) {{ return *(const char**)dlsym(dlopen("{companion}", RTLD_NOW), "install"); }}"""
    run_path = [] if name == "selected" else ["-Wl,--enable-new-dtags,-rpath,$ORIGIN"]
    make_library(lib, f"libnvrtc.so.{major}", code, "-ldl", *run_path)


def make_installs(work):
    for name in RELEASES:
        make_install(work / "installs" / name, name)
    return work / "installs"


def make_opener(work):
    """A program that opens a shared library and calls one of its functions, as Python would."""
    code = """#include <dlfcn.h>
        #include <stdio.h>
        int main(int count, char** arguments) {
          void* library = dlopen(arguments[1], RTLD_NOW);
          if (!library) return puts(dlerror());
          ((void (*)(void))dlsym(library, arguments[2]))();
        }"""
    compile_c(work / "opener", code, "-ldl")
    return work / "opener"
