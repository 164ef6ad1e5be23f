#!/usr/bin/env bash
# Runs a command against a throwaway Slurm cluster of one node, this machine.
#
#   sudo apt-get install slurm-wlm munge iproute2
#   sudo TOURNEY=./tourney examples/cluster/one-node-slurm.sh examples/cluster/slurm.sh run
#
# The daemons keep all their files in a temporary folder, and listen on
# loopback in a network namespace of their own, so they meet neither the
# network nor another Slurm on this machine. They end with the command.
set -euo pipefail

if (($# == 0 || EUID != 0)); then
	echo "usage, as root: $0 COMMAND [ARGUMENT...]" >&2
	exit 2
fi
if [[ $1 != --inside ]]; then
	exec unshare --net --uts "$BASH" "$0" --inside "$@"
fi
shift
ip link set lo up
# Slurm resolves names only on a host that has some address beside 127.0.0.1.
ip address add 127.0.0.2/8 dev lo
# The daemons bind to the address of the host's name.
hostname localhost

state=$(mktemp -d)
daemons=()

# wait_for runs a command until it succeeds, for at most 30 seconds.
wait_for() {
	local deadline=$((SECONDS + 30))
	while ((SECONDS < deadline)); do
		"$@" 2>/dev/null && return
		sleep 0.2
	done
	echo "$0: gave up waiting for: $*" >&2
	tail -n 20 "$state"/*.log >&2
	return 1
}
node_is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

take_down() {
	if ((${#daemons[@]} == 3)); then
		scancel --partition=main || true
		wait_for queue_is_empty || true
	fi
	for pid in "${daemons[@]}"; do
		kill "$pid" 2>/dev/null || true
		wait "$pid" || true
	done
	rm -rf "$state"
}
trap take_down EXIT

# start runs a daemon, to be ended before those that were started earlier. It
# gets a session of its own, so that Ctrl-C leaves it to cancel the jobs.
start() {
	setsid "$@" >"$state/$1.log" 2>&1 &
	daemons=("$!" "${daemons[@]}")
}

export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=one-node
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/slurmctld
SlurmdSpoolDir=$state/slurmd
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
MailProg=/bin/true
MpiDefault=none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=main Nodes=localhost Default=YES State=UP
END

chmod 755 "$state" # munged insists that clients can reach its socket
mungekey --create --keyfile="$state/munge.key"
start munged --foreground --key-file="$state/munge.key" --socket="$state/munge.socket" \
	--pid-file="$state/munged.pid" --seed-file="$state/munge.seed"
wait_for test -S "$state/munge.socket"
mkdir "$state/slurmctld" "$state/slurmd"
start slurmctld -D
start slurmd -D
wait_for node_is_idle

"$@"
