#!/usr/bin/env bash
# Measures how often "tourney ab" is right on a busy machine, and how
# soon: on one build against itself, and against a build whose player does
# 30% more work. It fails if more than 1 in 20 of the first do not
# pass, or if any of the second is not caught.
#
#   scripts/gate/measure.sh [TRIALS [BUSY_LOOPS]]
set -euo pipefail

trials=${1:-20} loops=${2:-2}
root=$(cd "$(dirname "$0")/../.." && pwd)
dir=$(mktemp -d)
spinners=()
trap 'kill "${spinners[@]}" 2>/dev/null || true; rm -rf "$dir"' EXIT
cd "$dir"

go build -C "$root" -o "$dir/same" ./scripts/gate/busy
go build -C "$root" -o "$dir/slower" -ldflags '-X main.passes=130' ./scripts/gate/busy
run='run --codes 4x6 --jobs 1 --player busy'

for ((i = 0; i < loops; i++)); do
	sh -c 'while :; do :; done' &
	spinners+=("$!")
done

# trial runs the gate once against the named build. It adds the exit status and the
# seconds to BUILD.log, and prints them with busy's times.
trial() {
	local status=0 TIMEFORMAT=%1R
	{ time ./same ab "./same $run" "./$1 $run" >verdict.txt 2>&1; } 2>seconds || status=$?
	echo "$status $(<seconds)" >>"$1.log"
	printf '%-6s  status %s  %5s s  %s\n' "$1" "$status" "$(<seconds)" "$(grep -E '^busy +([a-z]+ +)?[0-9.]+ .?s ' verdict.txt)"
}

# ended counts a build's trials that had an exit status.
ended() { grep -c "^$2 " "$1.log" || true; }
median() { cut -d' ' -f2 "$1.log" | sort -n | sed -n "$(((trials + 1) / 2))p"; }

for ((i = 0; i < trials; i++)); do
	trial same
	trial slower
done
for build in same slower; do
	echo "$build: $(ended $build 0) passed, $(ended $build 1) regressed, $(ended $build 3) could not tell; median $(median $build) s"
done
(($(ended same 0) * 20 >= trials * 19 && $(ended slower 1) == trials))
