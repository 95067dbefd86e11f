#!/bin/bash
# Runs a sharded comparison on a real one-node Slurm, kills a task part-way, and resumes.
# Usage, as root: slurm.sh SLIDESPACE. The daemons get network and process namespaces of their
# own, so nothing can reach them and none outlives the script.
set -euo pipefail
tool=$(realpath "$1")
if [[ ${2-} != inside ]]; then
  exec unshare --net --pid --fork --kill-child --mount-proc "$0" "$tool" inside
fi

work=$(mktemp -d)
trap '[[ $? == 0 ]] || tail -n 20 "$work"/*.log; rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"
ip link set lo up
# Without an address besides 127.0.0.1, getaddrinfo takes the machine to have no IPv4.
ip address add 10.255.255.1/32 dev lo

head -c 1024 /dev/urandom >munge.key
chmod 600 munge.key
munged --force --key-file="$work/munge.key" --socket="$work/munge.socket" \
  --pid-file="$work/munge.pid" --log-file="$work/munge.log" --seed-file="$work/munge.seed"
mkdir state spool
export SLURM_CONF=$work/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$work/munge.socket
StateSaveLocation=$work/state
SlurmdSpoolDir=$work/spool
SlurmctldPidFile=$work/slurmctld.pid
SlurmdPidFile=$work/slurmd.pid
SlurmctldLogFile=$work/slurmctld.log
SlurmdLogFile=$work/slurmd.log
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
MailProg=/bin/true
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=node Default=YES State=UP
CONF
slurmctld
slurmd -N node

await() {
  for _ in $(seq 1500); do
    if "$@"; then return; fi
    sleep 0.2
  done
  echo "slurm: timed out on: $*" >&2
  return 1
}
is_idle() { [[ $(sinfo --noheader --format=%T) == idle ]]; }
is_drained() { [[ -z $(squeue --noheader) ]]; }
is_searching() { pgrep --full -- '--shard 1/4' >/dev/null; }
await is_idle

folder="a 'run' \"here\" 5%j"
plan=(-s astar:h=misplaced -s dfs --sample 80000 --seed 1)
"$tool" slurm "${plan[@]}" --shards 4 -o "$folder"
sh "$folder/submit.sh"
await is_searching
pkill -KILL --full -- '--shard 1/4'
await is_drained
[[ ! -e $folder/shards/1-of-4.shard && ! -e $folder/result.json ]]
kept=$(stat --format=%y "$folder"/shards/[023]-of-4.shard)

"$tool" slurm "${plan[@]}" --shards 4 -o "$folder"
grep -qx '#SBATCH --array=1' "$folder/array.sh"
shellcheck "$folder"/*.sh
sh "$folder/submit.sh"
await is_drained
[[ $(stat --format=%y "$folder"/shards/[023]-of-4.shard) == "$kept" ]]
"$tool" compare "${plan[@]}" --format json --report whole.html | cmp - "$folder/result.json"
cmp whole.html "$folder/report.html"
echo "slurm: killed, resumed and merged: passed"

folder='back\slash'
"$tool" slurm --size 2x3 --shards 3 -o "$folder"
first=$(sbatch --parsable --output=/dev/null --wrap 'sleep 2')
sh "$folder/submit.sh" --array=0-2%1 --dependency="afterok:$first" --quiet
await is_drained
"$tool" compare --size 2x3 --format json | cmp - "$folder/result.json"
[[ $(scontrol show job --oneliner | grep -c 'JobName=slidespace-merge .*slash') == 1 ]]
echo "slurm: a throttled, dependent and quiet array has one merge: passed"
