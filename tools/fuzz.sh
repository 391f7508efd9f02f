#!/usr/bin/env bash
# Usage: tools/fuzz.sh [SECONDS]. Fuzzes each reader for that long (default 60), from the examples.
# Corpora, and any input that fails, are kept in build/fuzz/READER.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

seconds=${1:-60}
install_packages clang-19 libclang-rt-19-dev
configure fuzz
build fuzz fuzz-configuration fuzz-scenario fuzz-trace

# fuzz READER EXAMPLE...
fuzz() {
  local reader=$1 example
  mkdir -p "$root/build/fuzz/$reader/corpus"
  cd "$root/build/fuzz/$reader"
  for example in "${@:2}"; do head -n 80 "$example" >"corpus/$(basename "$example")"; done
  if ! "../bin/fuzz-$reader" -max_total_time="$seconds" -max_len=8192 -timeout=20 -rss_limit_mb=2048 corpus 2>log; then
    tail -n 60 log
    exit 1
  fi
  echo "$reader: $(tail -n 1 log)"
}

fuzz configuration "$root"/examples/*.xml
fuzz scenario "$root"/examples/*.jsonl "$root"/tests/scenarios/{player,recovery}/*.jsonl
fuzz trace "$root"/examples/*.{csv,tsv}
