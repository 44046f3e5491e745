#!/usr/bin/env bash
# sanitize.sh [TEST...]: builds the host's code with ASan and UBSan in build/sanitized, once check.sh has
# built. Then runs the unit tests, replays the fuzzers' inputs, and runs some tests of whole programs.
# With arguments, such as test/libc, runs only those lit tests.
set -euo pipefail
cd "$(dirname "$0")/.."
sanitized=$PWD/build/sanitized
tests=("$@")
(($#)) || tests=(test/bad-input/limits.test test/fortran/io.test)

cmake -G Ninja -B "$sanitized" --log-level=WARNING -DMPI2GPU_SANITIZE=ON
cmake --build "$sanitized" --parallel "$(nproc)" --target sanitized

status=0
# The tests left out run long loops, which would take minutes here.
(($#)) || GTEST_FILTER='-Peers.Deadlock*:Progress.*:Deadlock.*:Schedule.*' ctest --test-dir "$sanitized" \
  --parallel "$(nproc)" --output-on-failure --exclude-regex '^(lit|PlannerTests)$' || status=1

# Reports go to files, since a test that expects a failure could take one for that.
rm -rf "$sanitized/reports" && mkdir "$sanitized/reports"
export ASAN_OPTIONS=log_path=$sanitized/reports/report:allocator_may_return_null=1
export UBSAN_OPTIONS=log_path=$sanitized/reports/report:print_stacktrace=1
lit=$(sed -n 's/^LIT:FILEPATH=//p' build/CMakeCache.txt)
SKIP_PTXAS=1 "$lit" -sv --param sanitized="$sanitized" "${tests[@]/#/build/}" || status=1
# ASan also warns there that a rank ends on a stack that it does not know.
for report in "$sanitized"/reports/*; do
  if grep -qsE 'ERROR|runtime error' "$report"; then
    cat "$report"
    status=1
  fi
done
exit "$status"
