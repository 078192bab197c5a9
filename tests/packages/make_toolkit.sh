#!/usr/bin/env bash
# make_toolkit.sh <directory> <stub of the driver> <command>...
# Runs a `pip install` of CUDA 13's wheels, and lays their files out in the directory as NVIDIA's installer does.
set -euo pipefail
directory=$1 stub=$2
shift 2
"$@" --target "$directory/wheels"
cd "$directory"

target=targets/x86_64-linux
mkdir -p $target
mv wheels/nvidia/cu13/{bin,nvvm} .
mv wheels/nvidia/cu13/{include,lib} $target
rm -r wheels
ln -s $target/include include
ln -s $target/lib lib64
mkdir nvvm/lib64
mv lib64/libnvvm.so.* nvvm/lib64
if [[ -f include/nvvm.h ]]; then
  mkdir nvvm/include
  mv include/nvvm.h nvvm/include
fi

# No wheel has the stub.
mkdir lib64/stubs
cp "$stub" lib64/stubs

# A wheel cannot hold the links that the linker looks for.
for library in lib64/*.so.* nvvm/lib64/*.so.*; do
  ln -s "${library##*/}" "${library%.so.*}.so"
done
