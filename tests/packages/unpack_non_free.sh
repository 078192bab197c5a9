#!/usr/bin/env bash
# unpack_non_free.sh <directory> <package>...
# Unpacks packages of Debian's non-free section, from the mirror that the machine uses. apt's own state is left alone.
set -euo pipefail
directory=$1
shift
mkdir -p "$directory/apt/lists/partial"
cd "$directory/apt"

# shellcheck source=/dev/null
source /etc/os-release
if [[ ${ID:-} != debian ]]; then
  echo "These packages can be had only on Debian: $*" >&2
  exit 1
fi
mirror=$(grep -rhoE '[a-z]+://[^ ]+/debian/?( |$)' /etc/apt/sources.list* | grep -v snapshot | head -n 1)
echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $VERSION_CODENAME non-free" >sources.list
options=(-qq -o "Dir::Etc::sourcelist=$PWD/sources.list" -o Dir::Etc::sourceparts=- -o "Dir::State::lists=$PWD/lists"
  -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
apt-get "${options[@]}" update
apt-get "${options[@]}" download "$@"
for package in *.deb; do
  dpkg-deb --extract "$package" "$directory"
done
