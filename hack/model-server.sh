#!/usr/bin/env bash
# Runs test/modelserver in the local cluster.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"

require_cluster
image=$("$root/hack/images/load.sh" modelserver)
step "Starting the scripted model server at 10.90.0.11"
sed "s|@IMAGE@|$image|" "$root/test/modelserver/server.yaml" | apply -f -
quietly kubectl -n test-servers rollout status deployment/model-server --timeout 2m
# The gateway refuses cluster addresses. hack/net-server.sh adds to these settings.
quietly kubectl -n lanekeeper-system get secret lanekeeper-network 2>/dev/null ||
  quietly kubectl -n lanekeeper-system create secret generic lanekeeper-network --from-literal allowedNetworks=10.90.0.11/32
