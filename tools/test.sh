#!/usr/bin/env bash
# Installs what is missing, builds everything, and runs the tests. Arguments go to CMake.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

configure release "$@"
build release
cd "$root"
ctest --preset release --parallel "$(nproc)" --no-tests=error
