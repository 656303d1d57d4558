#!/usr/bin/env bash
# Runs Gitea in the local cluster, with a fresh certificate and password the first time.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"
source "$(dirname "$0")/cluster/pki.sh"

address=10.90.0.20

generate_credentials() {
  mkdir -m 0700 "$1"
  cd "$1"
  new_ca /CN=gitea-ca
  # Tests reach it through a port forward.
  new_certificate tls /CN=gitea "IP:$address,IP:127.0.0.1"
  openssl rand -hex 16 | tr -d '\n' >password
}

require_cluster
image=$("$root/hack/images/load.sh" gitea)
step "Starting Gitea at $address"
once "$state/gitea" generate_credentials "$state/gitea"
cd "$state/gitea"
kubectl create namespace gitea --dry-run=client -o json | apply -f -
kubectl -n gitea create secret generic server --from-file ca.crt,tls.crt,tls.key,password --dry-run=client -o json | apply -f -
sed "s|@IMAGE@|$image|" "$root/test/gitea/server.yaml" | apply -f -
quietly kubectl -n gitea rollout status deployment/gitea --timeout 5m
