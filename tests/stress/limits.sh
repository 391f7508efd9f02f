#!/usr/bin/env bash
# Usage: limits.sh ALLOT. Input past each limit is refused by name, within a cap on memory and processor time.
set -euo pipefail

allot=$1
examples=$(dirname "$0")/../../examples
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# refuses MEMORY_MIB CAUSE ARGUMENT...
refuses() {
  local status=0
  (ulimit -v $(($1 * 1024)) -t 20 && exec "$allot" "${@:3}") >/dev/null 2>"$scratch/errors" || status=$?
  if ((status == 0 || status > 2)) || ! grep -q "$2" "$scratch/errors"; then
    echo "allot ${*:3}: wanted '$2', but got status $status and: $(head -c 300 "$scratch/errors")"
    exit 1
  fi
}

refuses_configuration() { refuses 256 "$1" simulate --config "$2" --trace "$examples/jobs.tsv"; }
queues() { echo "<property name='yarn.scheduler.capacity.$1.queues' value='$2'/>"; }

refuses_configuration "larger than 32 MiB" <(yes '<!-- -->')

{
  echo '<configuration>'
  parent=root
  for _ in $(seq 100); do
    queues "$parent" q
    echo "<property name='yarn.scheduler.capacity.$parent.q.capacity' value='100'/>"
    parent+=.q
  done
  echo '</configuration>'
} >"$scratch/deep.xml"
refuses_configuration "more than 32 levels" "$scratch/deep.xml"

echo "<configuration>$(queues root "$(seq -s , 110000)")</configuration>" >"$scratch/wide.xml"
refuses_configuration "more than 100000" "$scratch/wide.xml"

refuses 256 "longer than 16 MiB" replay <(head -c 17M /dev/zero | tr '\0' x)
refuses 2048 "larger than 1 GiB" replay <(yes)
