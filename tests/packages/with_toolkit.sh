#!/usr/bin/env bash
# with_toolkit.sh <toolkit> <command>...
# Runs the command as if this CUDA 13.0 toolkit were the machine's only one: in /usr/local/cuda, on PATH and in the
# loader's cache. That takes a mount namespace of its own, and changes none of the machine's files.
# Without a command, it only tells whether it could.
set -euo pipefail

if [[ $1 != --in-namespace ]]; then
  for options in -m -rm; do
    if unshare $options mount -n -t tmpfs none /usr/local 2>/dev/null; then
      (($# > 1)) || exit 0
      exec unshare $options bash "$0" --in-namespace "$@"
    fi
  done
  echo "unshare cannot make a mount namespace" >&2
  exit 1
fi
toolkit=$2
shift 2

# The new /usr/local has all that the old one has, but for its toolkits.
new=$toolkit.mounts
mkdir -p "$new"
mount -n -t tmpfs -o mode=755 none "$new"
shopt -s dotglob nullglob
for entry in /usr/local/*; do
  name=${entry##*/}
  if [[ $name == cuda || $name == cuda-* ]]; then
    continue
  elif [[ -d $entry && ! -L $entry ]]; then
    mkdir "$new/$name"
    mount -n --rbind "$entry" "$new/$name"
  else
    cp -P "$entry" "$new"
  fi
done
mkdir "$new/cuda-13.0"
mount -n --bind "$toolkit" "$new/cuda-13.0"
ln -s cuda-13.0 "$new/cuda"
mount -n --rbind "$new" /usr/local

# Whichever cache it is asked for, ldconfig writes a second one into this directory.
if [[ -d /var/cache/ldconfig ]]; then
  mount -n -t tmpfs none /var/cache/ldconfig
fi
printf '%s\n' /usr/local/cuda-13.0/targets/x86_64-linux/lib 'include /etc/ld.so.conf' >"$new/.ld.so.conf"
PATH=$PATH:/usr/sbin:/sbin ldconfig -X -f "$new/.ld.so.conf" -C "$new/.ld.so.cache"
mount -n --bind "$new/.ld.so.cache" /etc/ld.so.cache

PATH=/usr/local/cuda/bin:$PATH exec "$@"
