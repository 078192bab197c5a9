"""Makes a conda-forge environment with py-rattler, for a machine that has no conda client."""

import argparse
import asyncio
import os
import sys
from pathlib import Path

import rattler
from rattler.package_streaming import download_to_path


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prefix", type=Path, required=True)
    parser.add_argument("--cache", type=Path, required=True, help="where the index and the unpacked packages are kept")
    parser.add_argument("--subdir", help="another platform than this machine's, such as win-64")
    parser.add_argument("--no-deps", action="store_true", help="install only the packages that are named")
    parser.add_argument("--keep-files", type=Path, help="a directory that gets the package files too")
    parser.add_argument("specifications", nargs="+")
    return parser.parse_args()


async def create(arguments: argparse.Namespace) -> None:
    subdir = rattler.Subdir(arguments.subdir) if arguments.subdir else rattler.Subdir.current()
    virtual_packages = [package.into_generic() for package in rattler.VirtualPackage.detect()]
    if subdir.is_windows:
        name = rattler.PackageName("__win")
        virtual_packages = [rattler.GenericVirtualPackage(name, rattler.Version("10"), rattler.BuildString("0"))]
    records = await rattler.solve(
        ["conda-forge"],
        arguments.specifications,
        gateway=rattler.Gateway(cache_dir=arguments.cache / "index"),
        platforms=[subdir, "noarch"],
        virtual_packages=virtual_packages,
        add_pip_as_python_dependency=True,
    )
    if arguments.no_deps:
        names = {specification.partition("=")[0] for specification in arguments.specifications}
        records = [record for record in records if record.name.normalized in names]
    await rattler.install(
        records, arguments.prefix, cache_dir=arguments.cache / "packages", platform=subdir, show_progress=False
    )
    # Conda clients know an environment by this file.
    (arguments.prefix / "conda-meta/history").touch()

    if arguments.keep_files:
        arguments.keep_files.mkdir(parents=True, exist_ok=True)
        for record in records:
            await download_to_path(rattler.Client(), record.url, arguments.keep_files / record.file_name)


# The library's threads can crash Python while it shuts down, so this ends at once.
try:
    asyncio.run(create(parse_arguments()))
except Exception as error:
    print(error, file=sys.stderr, flush=True)
    os._exit(1)
os._exit(0)
