# shellcheck shell=bash
# Sourced by quickstart.sh and check.sh, from the project's root.

build_packages=(
  clang-22 libclang-22-dev libclang-cpp22 llvm-22-dev lld-22 libc++-22-dev g++ cmake ninja-build ccache python3
  libboost-context-dev libcli11-dev libedit-dev libxml2-dev libzstd-dev zlib1g-dev
  libopenmpi-dev openmpi-bin libhwloc-dev
)

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. The build needs the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "That needs root, and there is no sudo: run this as root once." >&2; return 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# build [CMAKE OPTION...]
build() {
  install_packages "${build_packages[@]}"
  cmake -G Ninja -B build --log-level=WARNING "$@"
  cmake --build build --parallel "$(nproc)"
}
