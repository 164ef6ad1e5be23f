#!/usr/bin/env bash
# Makes the zip that Gradescope's "Configure Autograder" page asks for.
#
#   package.sh player    WORDS [RUBRIC]
#   package.sh crossword DICT  [RUBRIC]
#
# OUT      the zip to write (default autograder.zip)
# TOURNEY  a tourney for linux/amd64 (default: built from this checkout)
# SAMPLE   the secrets that a player meets (default 1000)
# MEMORY   the most that a student's program may use (default 512MiB)
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

case ${1:-}:$# in
# Gradescope stops an autograder after ten minutes, unless told otherwise.
player:[23]) arguments=(player --words words.txt --sample "${SAMPLE:-1000}" --entrant-timeout 1m) ;;
crossword:[23]) arguments=(crossword --dict words.txt --entrant-timeout 2m) ;;
*)
	echo "usage: package.sh player|crossword WORDS [RUBRIC]" >&2
	exit 2
	;;
esac
# Gradescope's default container has 768 MB, and a program that fills it ends the whole
# autograder. So one program runs at a time, under a limit that leaves room for tourney.
arguments+=(--jobs 1 --memory-limit "${MEMORY:-512MiB}")

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
cp -- "$here/setup.sh" "$here/run_autograder" "$stage"
cp -- "$2" "$stage/words.txt"
if (($# == 3)); then
	cp -- "$3" "$stage/rubric.toml"
	arguments+=(--rubric rubric.toml)
fi
printf '%s\n' "${arguments[@]}" >"$stage/arguments.txt"
if [[ -n ${TOURNEY:-} ]]; then
	cp -- "$TOURNEY" "$stage/tourney"
else
	CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -C "$here/../.." -o "$stage/tourney" ./cmd/tourney
fi

(cd "$stage" && zip -q autograder.zip ./*)
mv -- "$stage/autograder.zip" "${OUT:-autograder.zip}"
echo "wrote ${OUT:-autograder.zip}"
