#!/usr/bin/env bash
# lint.sh [PATH...]: runs the linters, once check.sh has installed them and built.
# Files in a folder named Inputs are odd on purpose, and are left alone.
set -euo pipefail
cd "$(dirname "$0")/.."
folders=("$@")
(($#)) || folders=(.ci launcher lib libc-subset runtime samples test tools)

# files FIND-TEST...
files() {
  find "${folders[@]}" -name Inputs -prune -o -type f \( "$@" \) -print | sort
}
# scripts INTERPRETER EXTENSION
scripts() {
  files -name "*.$2"
  files ! -name '*.*' | xargs -r grep -l "^#!/usr/bin/env $1" || true
}

echo "clang-format"
files -name '*.[ch]' -o -name '*.cpp' | xargs -r clang-format-22 --dry-run --Werror

echo "shellcheck"
scripts bash sh | xargs -r shellcheck --external-sources

echo "ruff and mypy"
scripts python py | xargs -r build/linters/bin/ruff check --quiet
scripts python py | xargs -r build/linters/bin/ruff format --quiet --diff
scripts python py | { grep -v '^test/' || true; } | xargs -r build/linters/bin/mypy --strict --no-error-summary

echo "clang-tidy"
tidy=(xargs -r -P "$(nproc)" -I FILE clang-tidy-22 --quiet FILE)
# The rewriter is compiled, and so checked, a few files at a time.
if [[ -n $(files -path 'lib/Rewrite/*') ]]; then
  find build/lib/Rewrite -name 'unity_*.cxx' | "${tidy[@]}" -p build --checks=-bugprone-suspicious-include
fi
# So is libpnbc, whose component and benchmark are C for Open MPI.
if [[ -n $(files -path 'runtime/pnbc/*') ]]; then
  find build/runtime/pnbc -name 'unity_*.cxx' ! -path '*/pnbc-mpich*' |
    "${tidy[@]}" -p build --checks=-bugprone-suspicious-include
fi
# So is the C++ library. It is the standard's namespace, and libc++'s headers have fixed its declarations.
if [[ -n $(files -path 'libc-subset/cxx/*') ]]; then
  waived=-bugprone-suspicious-include,-bugprone-std-namespace-modification,-bugprone-exception-escape
  waived+=,-bugprone-macro-parentheses,-performance-noexcept-swap,-performance-trivially-destructible
  waived+=,-performance-unnecessary-value-param
  { find build/libc-subset/cxx/CMakeFiles/*-cpu.dir -name 'unity_*.cxx'; files -name StandardStreams.cpp; } |
    "${tidy[@]}" -p build --checks="$waived"
fi
# So is the host's side of Fortran.
if [[ -n $(files -path 'runtime/host/fortran/*') ]]; then
  find build/runtime/host/fortran -name 'unity_*.cxx' | "${tidy[@]}" -p build --checks=-bugprone-suspicious-include
fi
files -path 'runtime/pnbc/component/*.c*' -o -name planbench.c | "${tidy[@]}" -p build
files -name '*.cpp' ! -path 'lib/Rewrite/*' ! -path 'runtime/pnbc/*' ! -path 'libc-subset/cxx/*' \
  ! -path 'runtime/host/fortran/*' | "${tidy[@]}" -p build
# The other C files are programs for mpi2gpu, so they see its headers.
files -name '*.c' ! -path 'runtime/pnbc/*' ! -name planbench.c | "${tidy[@]}" -- -nostdlibinc -Xclang -mlong-double-64 \
  -isystem build/lib/mpi2gpu/include -idirafter build/lib/mpi2gpu/libc \
  -I runtime/fpga -idirafter /usr/include
