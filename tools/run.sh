#!/usr/bin/env bash
# Installs what is missing, builds `allot`, and runs it with these arguments.
# With none, it schedules the example cluster.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

configure release
build release allot_command
if (($# == 0)); then
  cd "$root"
  set -- simulate --config examples/capacity-scheduler.xml --trace examples/jobs.tsv --nodes 100
  printf '\nallot %s\n\n' "$*"
fi
exec "$root/build/release/bin/allot" "$@"
