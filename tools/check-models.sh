#!/usr/bin/env bash
# Checks each model in stress/models exhaustively with Spin, and then that each of its faults is found.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

install_packages gcc spin
mkdir -p "$root/build/models"
cd "$root/build/models"

# verify MODEL [SPIN_OPTION...] leaves Spin's report in the file `report`.
verify() {
  cp "$1" model.pml
  spin "${@:2}" -a model.pml >/dev/null
  gcc -O1 -w -DSAFETY -o pan pan.c
  ./pan -m100000 >report
}

fail() {
  cat report
  echo "FAILED: $1"
  exit 1
}

for model in "$root"/stress/models/*.pml; do
  name=$(basename "$model")
  verify "$model"
  grep -q 'errors: 0' report || fail "$name"
  if grep -qE 'too small|not completed' report; then fail "$name was not searched to the end"; fi
  echo "$name holds in all $(awk '/states, stored/ { print $1 }' report) states"
  while read -r fault; do
    verify "$model" "-D$fault"
    grep -q 'pan:1: assertion violated' report || fail "$name passes with $fault"
    echo "$name fails with $fault, as it should"
  done < <(grep -oE 'FAULT_[A-Z_]+' "$model" | sort -u)
done
