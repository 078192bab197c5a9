"""loader_agrees.py <helper> <calls>

The loader has a search of its own. In the current environment, it must give the file and the version that
`cuda-pathfinder find` gives, for each component that the latter finds.
"""

import json
import subprocess
import sys

helper, calls = sys.argv[1:]
VERBS = {"library": "locate", "static": "static", "tool": "tool", "bitcode": "bitcode"}


def output_of(*command):
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


compared = 0
for name, entry in json.loads(output_of(helper, "list", "--format=json"))["components"].items():
    found = json.loads(output_of(helper, "find", name, "--format=json"))["components"][name]
    if not found["found"] or entry["kind"] == "driver":
        continue
    expected = {}
    if entry["kind"] in VERBS:
        details = f" {found['version'] or ''} {found['found_via']}" if entry["kind"] == "library" else ""
        expected[VERBS[entry["kind"]]] = found["path"] + details
    if found["include_dir"]:
        expected["header"] = found["include_dir"]
    for verb, text in expected.items():
        answer = output_of(calls, verb, name).strip()
        compared += 1
        if answer != f"{verb} {name}: {text}":
            print(f"differs: {answer}\n  find gives: {text}")
print(f"compared {compared}")
sys.exit(compared < 10)
