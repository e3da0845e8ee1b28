#!/usr/bin/env bash
# Usage: slurm_cluster.sh FOLDER CONTROLLER_PORT NODE_PORT
# Runs a Slurm cluster of one node until its process group is killed. It shares nothing with any
# Slurm that the machine has. FOLDER/slurm.conf is its configuration.
set -euo pipefail
folder=$1
export PATH=$PATH:/usr/sbin SLURM_CONF=$folder/slurm.conf

# The daemons listen at the address of the host's name, which must be the loopback's. This name is
# 127.0.0.1 as one number, so it needs no /etc/hosts, which a minimal system lacks.
host=0x7f000001
if [[ $HOSTNAME != "$host" ]]; then
  exec bwrap --dev-bind / / --unshare-uts --hostname $host --die-with-parent \
    env HOSTNAME=$host "$0" "$@"
fi

mkdir -p "$folder/state" "$folder/spool"
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$2
SlurmdPort=$3
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.socket
StateSaveLocation=$folder/state
SlurmdSpoolDir=$folder/spool
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdPidFile=$folder/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=3
NodeName=localhost NodeAddr=127.0.0.1 CPUs=3 RealMemory=16000
PartitionName=open Nodes=ALL Default=YES State=UP
PartitionName=closed Nodes=ALL State=DOWN
CONF

mungekey --create --keyfile="$folder/munge.key"
munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
  --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed" &
until [[ -S $folder/munge.socket ]]; do
  kill -0 $!
  sleep 0.05
done
slurmctld -D -c &
slurmd -D -N localhost &
wait -n
