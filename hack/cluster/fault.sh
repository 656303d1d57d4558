#!/usr/bin/env bash
# What test/chaos does to this clone's node, where the Kubernetes API offers no way.
# usage: fault.sh kill-api-server | kill-container ID | fill-store DIR ID | free-store DIR | list-store
set -euo pipefail
source "$(dirname "$0")/lib.sh"

store=$state/var/lib/volumes/store
mounted=/var/lib/lanekeeper

process_of() { ctr tasks list | awk -v id="$1" '$1 == id && $3 == "RUNNING" {print $2}'; }

# Process ids are the node's own, and mean nothing outside it.
on_node() {
  local ns
  ns=/proc/$(<"$state/node.pid")/ns
  nsenter --pid="$ns/pid_for_children" --mount="$ns/mnt" "$@"
}

require_cluster
case $1 in
kill-api-server)
  on_node bash -c "kill -KILL $(<"$state/kube-apiserver.pid")"
  ;;
kill-container)
  ctr tasks kill --signal KILL "$2"
  ;;
fill-store)
  # A file system with no room, over one directory and in one container, so that it cannot outlast that.
  install -d -o 65532 -g 65532 "$store"/{v1,v1/artifacts,"$2"}
  process=$(process_of "$3")
  on_node mount --namespace "$process" --no-mtab -t tmpfs -o size=4k,uid=65532,gid=65532 full "$mounted/$2"
  on_node dd if=/dev/zero of="/proc/$process/root$mounted/$2/ballast" bs=4k count=1 status=none
  ;;
free-store)
  # Removing a directory also unmounts it in other namespaces.
  rmdir "$store/$2"
  ;;
list-store)
  # A file may go while it is being listed.
  find "$store" -ignore_readdir_race -type f -printf '%P\n' || true
  ;;
*) die "unknown fault: $1" ;;
esac
