#!/usr/bin/env bash
# Measures how often "tourney ab", with its default settings, raises an alarm:
# on one build against itself, and against a build in which one of the three
# players does 30% more work. It fails if more than 1 in 20 is wrong in either.
#
#   scripts/gate/measure.sh [TRIALS]
set -euo pipefail

trials=${1:-20}
root=$(cd "$(dirname "$0")/../.." && pwd)
dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
cd "$dir"

go build -C "$root" -o "$dir/old" ./scripts/gate/busy
go build -C "$root" -o "$dir/slower" -ldflags '-X main.passes=390' ./scripts/gate/busy
printf '%s\n' {1..6}{1..6}{1..6}{1..6} >codes.txt
run='run --words codes.txt --jobs 1 --player busy --player greedy --player entropy'

# trial runs the gate once against the named build, and prints busy's times. Its
# status says whether the gate raised an alarm.
trial() {
	local status=0
	./old ab "./old $run" "./$1 $run" >verdict.txt || status=$?
	((status <= 1)) || exit "$status"
	printf '%-7s %-6s %s\n' "$1" "$( ((status)) && echo alarm || echo pass)" "$(grep -E '^busy +[0-9]' verdict.txt)"
	((status))
}

false_alarms=0 caught=0
for ((i = 0; i < trials; i++)); do
	trial old && ((++false_alarms))
	trial slower && ((++caught))
done

echo "One build against itself: $false_alarms alarms in $trials runs"
echo "Against 30% more work:    $caught alarms in $trials runs"
((false_alarms * 20 <= trials && caught * 20 >= trials * 19))
