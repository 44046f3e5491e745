#!/usr/bin/env bash
# Packs the test programs and the benchmark for a machine that has a GPU and no toolchain.
#
#   tools/gpu-tests.sh [FOLDER]    here, after tools/check.sh (default: build/gpu-tests)
#   FOLDER/run                     there, for the tests
#   FOLDER/measure                 there, for the targets of docs/performance.md
set -euo pipefail
folder=$(realpath -m "${1:-$(dirname "$0")/../build/gpu-tests}")
cd "$(dirname "$0")/.."

if [[ -e $folder/run ]]; then rm -r "$folder"; fi
mkdir -p "$folder"
[[ -z $(ls -A "$folder") ]] || { echo "$folder is not empty; name a new folder" >&2; exit 1; }
cp test/support/run-on-gpu "$folder/run"
cp test/bench/on-gpu "$folder/measure"
cp build/bin/rv1run samples/heat.c "$folder"
build/bin/mpi2gpu -O2 test/bench/mpibench.c -o "$folder/mpibench"
build/bin/mpi2gpu -O2 samples/heat.c -o "$folder/heat" -lm
"${CC:-clang-22}" -O2 test/bench/cuda-copy.c -o "$folder/cuda-copy" -ldl
mkdir "$folder/tests"
RECORD_GPU_TESTS=$folder/tests ctest --test-dir build --output-on-failure -R '^lit$'
echo "Copy $folder to the machine with the GPU, and start its 'run' there."
