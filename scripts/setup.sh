# shellcheck shell=bash
# Sourced by the other scripts: goes to the checkout, and installs what is missing to build.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# need_packages <Debian package>...: installs those that are missing, and says so. Elsewhere it fails.
# A package that this release lacks is named and left out.
need_packages() {
  local missing=() available=() package root=()
  command -v apt-get >/dev/null || return 1
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing with apt: ${missing[*]}"
  ((EUID == 0)) || root=(sudo)
  # Scripts that run side by side take turns, since apt would refuse the second.
  flock /var/lib/apt "${root[@]}" apt-get update -qq || return
  local known
  known=$(apt-cache show --no-all-versions "${missing[@]}" 2>/dev/null || true)
  for package in "${missing[@]}"; do
    if grep -qxF "Package: $package" <<<"$known"; then
      available+=("$package")
    else
      echo "This release has no package $package."
    fi
  done
  flock /var/lib/apt "${root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${available[@]}" >/dev/null
}

# need_python_tools <requirement>...: installs them into build/tools, and puts that first on PATH.
need_python_tools() {
  [[ -x build/tools/bin/pip ]] || python3 -m venv build/tools
  build/tools/bin/pip install --quiet --disable-pip-version-check "$@"
  # Links, so that this venv's Python does not become the one on PATH.
  mkdir -p build/bin
  for program in build/tools/bin/*; do
    [[ ${program##*/} =~ ^(python|pip|[aA]ctivate) ]] || ln -sf "$PWD/$program" build/bin/
  done
  PATH="$PWD/build/bin:$PATH"
}

# need_conda_packages <prefix> <specification>...: makes <prefix> an environment with these packages of conda-forge.
# Returns 1 where there is no micromamba, mamba or conda. A failed installation ends the script.
need_conda_packages() {
  local prefix=$1 conda
  shift
  [[ -f $prefix.pins && -d $prefix && $(<"$prefix.pins") == "$*" ]] && return
  conda=$(type -P micromamba || type -P mamba || type -P conda) || return 1
  echo "Installing into $prefix: $*"
  rm -rf "$prefix" "$prefix.pins"
  "$conda" create --quiet --yes --override-channels -c conda-forge -p "$prefix" "$@" || exit
  echo "$*" >"$prefix.pins"
}

# need_conda_tool <program> <version>: installs conda-forge's package of that name into build/conda, and puts the
# program on PATH. Returns as need_conda_packages does.
need_conda_tool() {
  local program=$1 version=$2
  local prefix=$PWD/build/conda/$program-$version
  need_conda_packages "$prefix" "$program==$version" || return
  mkdir -p build/bin
  ln -sf "$prefix/bin/$program" build/bin/
  PATH="$PWD/build/bin:$PATH"
}

# need_build_tools [<more Debian packages>...]
need_build_tools() {
  if ! need_packages g++ make ninja-build cmake libboost-dev python3-venv "$@"; then
    echo "Could not install with apt. This needs a C++17 compiler, CMake 3.24, Ninja, the headers of Boost 1.74 and"
    echo "Python 3 with venv, or later versions${*:+; and these, by their Debian names: $*}."
    command -v c++ cmake ninja python3 | wc -l | grep -qx ' *4' || exit 1
  fi
  local version
  version=$(cmake --version | grep -Eo '[0-9]+\.[0-9]+' | head -n 1)
  if [[ $(printf '%s\n' 3.24 "$version" | sort -V | head -n 1) != 3.24 ]]; then
    echo "Installing a newer CMake than $version into build/tools"
    need_python_tools 'cmake>=3.24'
  fi
}
