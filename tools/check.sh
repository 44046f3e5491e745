#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test and linter, and the sanitizers.
set -euo pipefail
cd "$(dirname "$0")/.."
source tools/setup.sh

install_packages "${build_packages[@]}" \
  llvm-22-tools libgtest-dev make mpich libmpich-dev csmith libcsmith-dev libopenmpi-dev openmpi-bin \
  ocl-icd-opencl-dev pocl-opencl-icd flang-22 gdb dpkg-dev file man-db time libclang-rt-22-dev \
  clang-format-22 clang-tidy-22 shellcheck python3-venv
if ! compgen -G 'build/linters/lib/*/site-packages/gdb-stubs' >/dev/null; then
  echo "Installing into build/linters: ruff mypy types-gdb"
  /usr/bin/python3 -m venv build/linters
  build/linters/bin/pip install --quiet ruff==0.12.12 mypy==1.17.1 types-gdb==16.3.0.20260712
fi
if [[ ! -d build/nvdisasm ]]; then
  echo "Installing into build/nvdisasm: NVIDIA's disassembler"
  build/linters/bin/pip install --quiet --no-deps --target build/nvdisasm nvidia-cuda-nvdisasm==13.2.86
fi

build -DMPI2GPU_TESTS=ON
tools/lint.sh
ctest --test-dir build --output-on-failure --no-tests=error
tools/sanitize.sh
