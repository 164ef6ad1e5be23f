#!/usr/bin/env bash
# Plays a run in shards with GNU parallel, merges them, and prints the result.
#
#   parallel.sh                                  a quick trial
#   parallel.sh run --cpp 'submissions/*' --win prefix --keep-going
#   SHARDS=16 OUT=bench.json parallel.sh crossword bench puzzles
#   parallel.sh study paper.toml --out cells
#
# TOURNEY  the program; by default it is built from this checkout
# SHARDS   how many parts to play (4)
# OUT      where to keep the merged record; by default it is not kept
#
# The exit status is 1 if an entrant fails, and 2 if the shards make no whole.
set -euo pipefail

shards=${SHARDS:-4}
(($#)) || set -- run --player greedy --sample 5000

dir=$(mktemp -d)
trap 'rm -rf "$dir"' EXIT
if [[ -z ${TOURNEY:-} ]]; then
	TOURNEY=$dir/tourney
	go build -C "$(dirname "$0")/../.." -o "$TOURNEY" ./cmd/tourney
fi

# parallel starts a shard for each core, so each shard gets one job. A shard
# exits with 1 when an entrant fails, which is a result like any other. So the
# merge follows in any case, and names a shard that is missing.
#
# parallel rewrites {}, {#} and their like anywhere in a command, also inside an
# --exec. So the command goes into a script, which gets only the shard's number.
{
	printf '%q ' exec "$TOURNEY" "$@" --jobs 1
	printf -- '--shard "$1"/%q' "$shards"
	[[ $1 == study ]] || printf -- ' --out %q/shard-"$1".json' "$dir"
} >"$dir/shard.sh"
status=0
seq "$shards" | parallel --quote "$BASH" "$dir/shard.sh" >/dev/null || status=1

# The shards of a study share its folder. The same command plays what they have left, and makes the table.
if [[ $1 == study ]]; then
	"$TOURNEY" "$@"
	exit
fi
"$TOURNEY" merge "$dir"/shard-*.json --out "${OUT:-$dir/merged.json}"
exit "$status"
