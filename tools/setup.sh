# shellcheck shell=bash
# Functions for the other scripts, which source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(cmake g++ ninja-build python3 libabsl-dev libbenchmark-dev libcli11-dev libconcurrentqueue-dev
  libcsv-dev libfmt-dev libgmock-dev libgtest-dev libpugixml-dev libtbb-dev nlohmann-json3-dev)

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here, so these must be installed already: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# configure PRESET [CMAKE_OPTION...]
configure() {
  install_packages "${build_packages[@]}"
  if (($# > 1)) || [[ ! -f $root/build/$1/build.ninja ]]; then
    cmake -S "$root" --log-level=WARNING --preset "$@" >&2
  fi
}

# build PRESET [TARGET...]. Standard output is left to the program that is run afterwards.
build() {
  local preset=$1
  shift
  cmake --build "$root/build/$preset" --parallel "$(nproc)" --target "${@:-all}" >&2
}
