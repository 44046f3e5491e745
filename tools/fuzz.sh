#!/usr/bin/env bash
# fuzz.sh NAME SECONDS [LIBFUZZER-OPTION...]: runs a fuzzer of test/fuzz for so much CPU time.
# It works in build/sanitized/fuzz/NAME, where its corpus grows from run to run and where it leaves
# what it finds. Once that is mended, move it to test/fuzz/Inputs/NAME under a name that says what it is.
set -euo pipefail
cd "$(dirname "$0")/.."
if (($# < 2)) || [[ ! -d test/fuzz/Inputs/$1 ]]; then
  echo "usage: tools/fuzz.sh NAME SECONDS [LIBFUZZER-OPTION...], with NAME one of:" >&2
  ls test/fuzz/Inputs >&2
  exit 2
fi
root=$PWD name=$1 seconds=$2

[[ -f build/sanitized/build.ninja ]] || cmake -G Ninja -B build/sanitized --log-level=WARNING -DMPI2GPU_SANITIZE=ON
cmake --build build/sanitized --parallel "$(nproc)" --target "fuzz-$name"

mkdir -p "build/sanitized/fuzz/$name/corpus"
cd "build/sanitized/fuzz/$name"
ulimit -S -c 0 -t "$seconds"
"$root/build/sanitized/test/fuzz/fuzz-$name" -artifact_prefix="$PWD/" -timeout=120 -max_len=2048 -print_funcs=0 \
  "${@:3}" "$PWD/corpus" "$root/test/fuzz/Inputs/$name" || (($? == 128 + $(kill -l XCPU)))
