#!/usr/bin/env bash
# Installs the operator on the cluster of the current kubectl context.
# usage: deploy.sh IMAGE [default|available]
set -euo pipefail
source "$(dirname "$0")/manifests.sh"

image=${1:-}
require_image "$image"
have kubectl || "$root/hack/tools.sh" kubectl

step "Deploying $image to $(kubectl config current-context)"
render "${2:-default}" | with_image "$image" | quietly kubectl apply --server-side --force-conflicts -f -
for deployment in lanekeeper-manager lanekeeper-gateway; do
  quietly kubectl -n lanekeeper-system rollout status "deployment/$deployment" --timeout "${TIMEOUT:-5m}" && continue
  kubectl -n lanekeeper-system get pods >&2
  kubectl -n lanekeeper-system logs "deployment/$deployment" --tail 20 >&2 || true
  die "$deployment did not become ready"
done
