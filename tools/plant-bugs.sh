#!/usr/bin/env bash
# Shows that the checks can fail. Plants each bug of stress/planted_bugs.sh in a copy of the sources, behind
# an environment variable so that one build serves all, then switches them on one at a time.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$0")/setup.sh"

copy=$root/build/planted
mkdir -p "$copy"
git -C "$root" ls-files -z | tar -C "$root" --null --files-from=- -c | tar -C "$copy" -x
names=()
declare -A checks

# plant NAME CHECK FILE OLD NEW. In NEW, BUG is true when this one is on and OLD is the text that it replaces.
plant() {
  local name=$1 file=$copy/$3 old=$4 new=${5//BUG/"(std::getenv(\"ALLOT_BUG_$1\") != nullptr)"} text
  text=$(<"$file")
  if [[ $text != *"$old"* ]]; then
    echo "$name: $3 no longer has: $old" >&2
    exit 1
  fi
  printf '#include <cstdlib>\n%s\n' "${text/"$old"/"${new//OLD/"$old"}"}" >"$file"
  names+=("$name")
  checks[$name]=$2
}
# shellcheck source=stress/planted_bugs.sh
source "$root/stress/planted_bugs.sh"

root=$copy
configure tsan "$@"
build tsan stress-tests
cd "$copy/build/tsan/bin"

# check CHECK [VARIABLE=VALUE] leaves its output in the file `log`.
check() {
  case $1 in
    simulate) env "${@:2}" ./allot-stress --simulate --seeds 1000 --no-shrink ;;
    threads) env "${@:2}" TSAN_OPTIONS=halt_on_error=1 ./allot-stress --threads 4 --seeds 40 ;;
    *) env "${@:2}" ./stress-tests --gtest_filter="$1.*:*/$1.*" ;;
  esac >log 2>&1
}

while read -r unplanted; do
  check "$unplanted" || { cat log; echo "FAILED: $unplanted fails with no bug on"; exit 1; }
done < <(printf '%s\n' "${checks[@]}" | sort -u)

caught=0
for name in "${names[@]}"; do
  if check "${checks[$name]}" "ALLOT_BUG_$name=1"; then
    echo "$name: MISSED by ${checks[$name]}"
  else
    caught=$((caught + 1))
    echo "$name: caught by ${checks[$name]}: $(grep -m1 -E 'violation|Assertion|Sanitizer|Failure' log | cut -c1-120)"
  fi
done
echo "$caught of ${#names[@]} planted bugs were caught"
((caught == ${#names[@]}))
