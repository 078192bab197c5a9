"""with_index.py <fault> <log> <wheel directory>... -- <command>...

Runs a command while pip and uv are led to an index on this machine, and fetching to a conda channel with the packages
below those directories. The name of each file that is downloaded goes to the log.
The faults are: none; down; hashless, whose pages have no hashes; password, which wants `user` and `secret`;
cut, which serves half of each large wheel; and kill, which kills the command and
all its children when half of a large wheel has been sent.
"""

import base64
import hashlib
import http.server
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

LARGE = 5_000_000

separator = sys.argv.index("--")
fault, log, *directories = sys.argv[1:separator]
wheels = {file.name: file for directory in directories for file in Path(directory).glob("*.whl")}
wheels |= {file.name: file for directory in directories for file in Path(directory).glob("packages/**/*.conda")}
wheel_is_half_sent = threading.Event()


def hash_of(file):
    return "" if fault == "hashless" else "#sha256=" + hashlib.sha256(file.read_bytes()).hexdigest()


def conda_index(subdir):
    """The packages have no dependencies here, since the channel lacks those."""
    packages = {}
    for file in [file for directory in directories for file in Path(directory).glob("prefix/conda-meta/*.json")]:
        record = json.loads(file.read_text())
        if record["subdir"] == subdir:
            keys = ["name", "version", "build", "build_number", "subdir", "size", "sha256", "md5", "timestamp"]
            packages[record["fn"]] = {key: record[key] for key in keys} | {"depends": []}
    return json.dumps({"info": {"subdir": subdir}, "packages": {}, "packages.conda": packages}).encode()


class Index(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.strip("/").split("/")[-1]
        if (
            fault == "password"
            and self.headers["Authorization"] != "Basic " + base64.b64encode(b"user:secret").decode()
        ):
            self.send_error(401)
            return
        if name in wheels:
            self.send_wheel(name)
            return
        if self.path.startswith("/conda/"):
            self.send_conda_index(name)
            return
        links = [
            f'<a href="/files/{file.name}{hash_of(file)}">{file.name}</a>'
            for file in wheels.values()
            if file.name.startswith(name.replace("-", "_") + "-")
        ]
        page = "\n".join(["<!DOCTYPE html>", *links]).encode()
        self.send_head(len(page), "text/html")
        self.wfile.write(page)

    def send_conda_index(self, name):
        if name != "repodata.json":
            self.send_error(404)
            return
        index = conda_index(self.path.split("/")[-2])
        self.send_head(len(index), "application/json")
        self.wfile.write(index)

    def do_HEAD(self):
        if self.path.split("/")[-1] not in wheels:
            self.send_error(404)
            return
        self.send_head(wheels[self.path.split("/")[-1]].stat().st_size, "application/zip")

    def send_wheel(self, name):
        content = wheels[name].read_bytes()
        with open(log, "a") as file:
            print(name, file=file)
        is_faulty = fault in ("cut", "kill") and len(content) > LARGE
        sent = content[: len(content) // 2] if is_faulty else content
        self.send_head(len(sent) if fault == "cut" else len(content), "application/zip")
        self.wfile.write(sent)
        if is_faulty and fault == "kill":
            wheel_is_half_sent.set()
            threading.Event().wait()

    def send_head(self, size, content_type):
        self.send_response(200)
        self.send_header("Content-Length", str(size))
        self.send_header("Content-Type", content_type)
        self.end_headers()

    def log_message(self, *arguments):
        pass


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Index, bind_and_activate=False)
# uv closes the connection once it has read a wheel's metadata.
server.handle_error = lambda *arguments: None
server.server_bind()
if fault != "down":
    server.server_activate()
    threading.Thread(target=server.serve_forever, daemon=True).start()

url = f"http://127.0.0.1:{server.server_port}/simple"
variables = {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "UV_"))}
variables |= {"PIP_INDEX_URL": url, "PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1", "PIP_RETRIES": "0"}
variables |= {"UV_DEFAULT_INDEX": url, "UV_NO_CONFIG": "1", "UV_NO_CACHE": "1", "UV_HTTP_RETRIES": "0"}
variables |= {"CUDA_PATHFINDER_CONDA_CHANNEL": url.replace("/simple", "/conda"), "MAMBA_MAX_RETRIES": "0"}
variables |= {"no_proxy": "127.0.0.1", "NO_PROXY": "127.0.0.1"}
command = subprocess.Popen(sys.argv[separator + 1 :], env=variables, start_new_session=True)
while command.poll() is None:
    if wheel_is_half_sent.wait(0.02):
        os.killpg(command.pid, signal.SIGKILL)
        command.wait()
sys.exit(command.returncode)
