"""Tells which files a published wheel or conda package holds, by reading only its table of contents."""

import io
import json
import ssl
import subprocess
import tarfile
import urllib.error
import urllib.parse
import urllib.request
import zipfile
from typing import Any

TLS = ssl.create_default_context()


class RemoteFile(io.RawIOBase):
    """A file on a web server, of which only the parts that are read get downloaded."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.position = 0
        with self.request(0, 0) as reply:
            self.size = int(reply.headers["Content-Range"].rpartition("/")[2])

    def request(self, first: int, last: int) -> Any:
        return urllib.request.urlopen(
            urllib.request.Request(self.url, headers={"Range": f"bytes={first}-{last}"}), context=TLS
        )

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self.position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        return self.position

    def readinto(self, buffer: Any) -> int:
        count = min(len(buffer), self.size - self.position)
        if count <= 0:
            return 0
        with self.request(self.position, self.position + count - 1) as reply:
            buffer[:count] = reply.read()
        self.position += count
        return count


def open_archive(url: str) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BufferedReader(RemoteFile(url), 1 << 16))


def files_in_wheel(url: str) -> list[str]:
    return open_archive(url).namelist()


def files_in_conda_package(url: str) -> list[str]:
    if url.endswith(".tar.bz2"):
        info = tarfile.open(fileobj=io.BytesIO(urllib.request.urlopen(url).read()))
    else:
        archive = open_archive(url)
        packed = archive.read(next(name for name in archive.namelist() if name.startswith("info-")))
        unpacked = subprocess.run(["zstd", "-dc"], input=packed, capture_output=True, check=True).stdout
        info = tarfile.open(fileobj=io.BytesIO(unpacked))
    listing = info.extractfile("info/paths.json")
    return [entry["_path"] for entry in json.load(listing)["paths"]] if listing else []
