#!/usr/bin/env bash
# Removes the local cluster. Its mounts and network vanish with its namespaces.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
source "$(dirname "$0")/cgroups.sh"

if [[ -e $state ]]; then
  require_root
  step "Removing the cluster"
  # The first process of a pid namespace ignores gentler signals; unshare takes it along.
  if running node; then kill -KILL "$(<"$state/node.pid")"; fi
  if running relay; then kill -KILL -- "-$(<"$state/relay.pid")"; fi
  remove_cgroups
  rm -rf --one-file-system "$state"
fi
rm -f "$KUBECONFIG"
