#include "fetch/python_tools.hpp"

#include "find/python_sites.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* hashing_script = R"(
import binascii, hashlib, os, sys

for name in sys.argv[2:]:
    state = hashlib.sha256()
    try:
        with open(os.path.join(sys.argv[1], name), 'rb') as file:
            for piece in iter(lambda: file.read(1 << 18), b''):
                state.update(piece)
    except OSError:
        print('hash')
        continue
    recorded = binascii.b2a_base64(state.digest()).decode().rstrip('=\n').replace('+', '-').replace('/', '_')
    print('hash', state.hexdigest(), 'sha256=' + recorded)
)";

// It lays the files out as `pip install --target` would, in a quarter of the time.
constexpr const char* unpacking_script = R"(
import os, re, sys, zipfile
from concurrent.futures import ThreadPoolExecutor

def installed(paths):
    paths = re.sub(r'(?m)^[^/\n]+\.data/scripts/', 'bin/', paths)
    return re.sub(r'(?m)^[^/\n]+\.data/[a-z]+/', '', paths)

def unpack(wheel):
    with zipfile.ZipFile(wheel) as archive:
        for member in archive.infolist():
            member.filename = installed(member.filename)
            if not member.filename:
                continue
            path = archive.extract(member, wheel + '.files')
            if member.external_attr >> 16 & 0o111:
                os.chmod(path, os.stat(path).st_mode | 0o111)
            if member.filename.endswith('.dist-info/RECORD'):
                with open(path, 'wb') as record:
                    record.write(installed(archive.read(member).decode()).encode())

try:
    list(ThreadPoolExecutor().map(unpack, sys.argv[1:]))
except Exception as error:
    sys.exit('Cannot unpack a wheel: ' + str(error))
)";

} // namespace

std::string python_for_fetching(const Machine& machine, const SearchHints& hints) {
  return hints.python.empty() ? python_of(machine, {hints.environments.venv, hints.environments.conda}) : hints.python;
}

ChildResult PythonTools::run_script(const char* script, const Strings& arguments) const {
  Strings command{python_, "-I", "-B", "-S", "-c", script};
  append(command, arguments);
  return run_installer(command, variables_, [](const std::string&) {});
}

std::vector<FileHash> PythonTools::hashes_of(const std::string& directory, const Strings& files) const {
  constexpr std::size_t files_per_command = 200; // Windows limits a command to 32,767 characters
  std::vector<FileHash> hashes;
  while (hashes.size() < files.size() && !python_.empty()) {
    const std::size_t end = std::min(files.size(), hashes.size() + files_per_command);
    Strings arguments{directory};
    for (std::size_t index = hashes.size(); index < end; ++index) {
      arguments.push_back(files[index]);
    }
    for (const std::string& line : lines(run_script(hashing_script, arguments).output)) {
      if (const Strings parts = words(line); !parts.empty() && parts.front() == "hash") {
        hashes.push_back(parts.size() == 3 ? FileHash{parts[1], parts[2]} : FileHash{});
      }
    }
    hashes.resize(end);
  }
  hashes.resize(files.size());
  return hashes;
}

ChildResult PythonTools::unpack(const Strings& wheels) const { return run_script(unpacking_script, wheels); }

} // namespace cuda_pathfinder::core
