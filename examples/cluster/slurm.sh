#!/usr/bin/env bash
# Submits a run to Slurm as a job array, a task for each shard, and a job that
# merges them. It waits for that job, and prints the result.
#
#   slurm.sh run --cpp 'submissions/*' --win prefix --keep-going
#   SHARDS=64 CPUS=4 SBATCH_TIMELIMIT=30 slurm.sh crossword bench puzzles
#   slurm.sh study paper.toml --out cells
#
# TOURNEY  the program (tourney)
# SHARDS   how many tasks to submit (4)
# CPUS     cores for each task (1)
# DIR      a new folder for the shards, their logs and merged.json (shards)
#
# Every node must see the program, this folder and DIR. sbatch takes the
# partition, account and time limit from its own SBATCH_* variables.
#
# The exit status is 1 if an entrant fails, and 2 if Slurm refuses a job or the
# shards are not merged. After a 2, the script can be run again with the same DIR.
set -euo pipefail

if (($# == 0)); then
	echo "usage: $0 run|study|solve|crossword bench [FLAG...]" >&2
	exit 2
fi
# A site may keep the environment from its jobs (SBATCH_EXPORT=NONE), PATH included.
# So the jobs get all that they need as arguments, and the program by its path.
tourney=$(command -v "${TOURNEY:-tourney}") || {
	echo "$0: cannot find ${TOURNEY:-tourney}; set TOURNEY to the program" >&2
	exit 2
}
[[ $tourney == /* ]] || tourney=$PWD/$tourney
DIR=${DIR:-shards}

# An old shard must not stand in for a lost one, so every run starts with a new folder.
# The folder of a run that has failed is moved away, and any other is refused.
if [[ -e $DIR/failed ]]; then
	earlier=$(mktemp -d "${DIR%/}.failed.XXXXXX") && mv -- "$DIR" "$earlier" || exit 2
	echo "The files of the run that failed are now in $earlier." >&2
fi
mkdir "$DIR" || exit 2

# With --resume, a task that Slurm requeues goes on from its journal.
array=$(
	sbatch --parsable --job-name=tourney --array="1-${SHARDS:-4}" --cpus-per-task="${CPUS:-1}" \
		--requeue --output="$DIR/shard-%a.log" /dev/stdin "$DIR" "$tourney" "$@" <<'END'
#!/bin/sh
DIR=$1
shift
# A study has a folder of its own, and resumes by itself.
[ "$2" = study ] || set -- "$@" --resume --out "$DIR/shard-$SLURM_ARRAY_TASK_ID.json"
exec "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT"
END
) || {
	echo "$0: sbatch has refused the shards" >&2
	rmdir "$DIR" || touch "$DIR/failed" || true
	exit 2
}
array=${array%%;*} # a federation adds ";cluster"
echo "The shards are job $array, and their logs are in $DIR." >&2

# A shard exits with 1 when an entrant fails, which is a result like any other.
# So the merge follows in any case, and names a shard that is missing.
status=0
sbatch --quiet --wait --job-name=tourney-merge --dependency="afterany:$array" --output="$DIR/merge.log" \
	/dev/stdin "$DIR" "$tourney" "$@" <<'END' || status=$?
#!/bin/sh
[ "$3" = study ] || exec "$2" merge "$1"/shard-*.json --out "$1/merged.json"
# For a study, the same command plays what the shards have left, and makes the table.
DIR=$1
shift
"$@"
echo $? >"$DIR/status"
END
[[ ! -e $DIR/merge.log ]] || cat "$DIR/merge.log"

if [[ $1 == study && -s $DIR/status && $(<"$DIR/status") == [01] ]]; then
	exit "$(<"$DIR/status")"
fi
# sbatch exits with 1 if it refuses the merge or a signal ends it. That is no entrant's failure.
if ((status != 0)) || [[ ! -s $DIR/merged.json ]]; then
	echo "$0: the shards in $DIR have not been merged" >&2
	scancel --quiet "$array" || true # they may still be running, and would write into the next run's folder
	touch "$DIR/failed" || true
	exit 2
fi
if grep -q '"failure": {' "$DIR/merged.json"; then
	exit 1
fi
