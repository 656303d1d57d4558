#!/usr/bin/env bash
# Installs the operator on the cluster of the current kubectl context.
# usage: deploy.sh IMAGE
set -euo pipefail
source "$(dirname "$0")/lib.sh"

image=${1:-}
[[ $image =~ ^(([[:alnum:].:-]+/)?[a-z0-9._/-]+)(:([[:alnum:]._-]+))?(@(sha256:[0-9a-f]{64}))?$ ]] ||
  die "name the image: make deploy IMG=registry.example.com/lanekeeper:TAG"
name=${BASH_REMATCH[1]} tag=${BASH_REMATCH[4]:-latest} sum=${BASH_REMATCH[6]}
have kubectl || "$root/hack/tools.sh" kubectl

# kustomize takes no absolute paths, so the overlay sits beside a copy of config/.
overlay=$(mktemp -d)
trap 'rm -rf "$overlay"' EXIT
cp -R "$root/config" "$overlay/config"
cat >"$overlay/kustomization.yaml" <<YAML
resources: [config/default]
images:
  - {name: lanekeeper, newName: "$name", newTag: "$tag", digest: "$sum"}
YAML

step "Deploying $image to $(kubectl config current-context)"
quietly kubectl apply --server-side --force-conflicts --kustomize "$overlay"
for deployment in lanekeeper-manager lanekeeper-gateway; do
  quietly kubectl -n lanekeeper-system rollout status "deployment/$deployment" --timeout "${TIMEOUT:-5m}" && continue
  kubectl -n lanekeeper-system get pods >&2
  kubectl -n lanekeeper-system logs "deployment/$deployment" --tail 20 >&2 || true
  die "$deployment did not become ready"
done
