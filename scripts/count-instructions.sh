#!/usr/bin/env bash
# Counts the instructions that an Arm build executes in the routines of each
# kernel, under QEMU. A count is no timing: it knows nothing of caches or of how
# many instructions a processor runs at once.
#
#   scripts/count-instructions.sh run --codes 4x6 --player entropy
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
GOOS=linux GOARCH=arm64 go build -C "$(dirname "$0")/.." -trimpath -o "$scratch/tourney" ./cmd/tourney
routines=$(go tool nm -size "$scratch/tourney" |
	awk '$3 ~ /[Tt]/ && $4 ~ /kernel\.[a-z]+(NEON|Portable)/ { printf "%s0x%s+%d", n++ ? "," : "", $1, $2 }')

# QEMU lists each block of instructions once, and then a line whenever it runs.
# shellcheck disable=SC2016
tally='
/^0x/ { size++ }
/^Trace/ { if (size) sizes[$4] = size; size = 0; total += sizes[$4] }
END { printf "%-8s  %7.1f million instructions\n", name, total / 1e6 }'
for kernel in neon portable; do
	qemu-aarch64-static -d in_asm,exec,nochain -dfilter "$routines" -D /dev/fd/3 \
		"$scratch/tourney" "$@" --kernel "$kernel" --jobs 1 --setup-budget 1h --call-budget 1h 3>&1 >/dev/null |
		awk -v name="$kernel" "$tally"
done
