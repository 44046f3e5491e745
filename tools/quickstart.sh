#!/usr/bin/env bash
# Installs what is missing, builds mpi2gpu, and ports and runs a sample.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh

# The tests need more packages, so they stay out unless check.sh has set them up.
if [[ -f build/CMakeCache.txt ]]; then build; else build -DMPI2GPU_TESTS=OFF; fi

show() {
  printf '\n$ %s\n' "$*"
  "$@"
}
show build/bin/mpi2gpu -O2 samples/pi.c -o build/pi
show build/bin/rv1run -np 4096 build/pi
show build/bin/rv1run -np 2048 --device sim build/pi
printf '\nTo use the tools anywhere: export PATH=%q:"%s"\n' "$PWD/build/bin" "\$PATH"
echo "To install them: cmake --install build --prefix FOLDER"
