#!/usr/bin/env bash
# Runs test/gitserver in the local cluster, with fresh credentials the first time.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"
source "$(dirname "$0")/cluster/pki.sh"

address=10.90.0.10

generate_credentials() {
  local name
  mkdir -m 0700 "$1"
  cd "$1"
  new_ca /CN=git-server-ca
  new_certificate tls /CN=git-server "IP:$address"
  for name in reader writer; do openssl rand -hex 16 | tr -d '\n' >"$name.password"; done
  for name in host_key client_key; do ssh-keygen -q -t ed25519 -N '' -C '' -f "$name"; done
  echo "$address $(<host_key.pub)" >known_hosts
}

secret() { kubectl -n git-server create secret generic "$@" --dry-run=client -o json; }

manifests() {
  local user
  kubectl create namespace git-server --dry-run=client -o json
  secret server --from-file tls.crt,tls.key,reader.password,writer.password,host_key,client_key.pub
  for user in reader writer; do
    secret "$user" --type kubernetes.io/basic-auth --from-literal "username=$user" --from-file "password=$user.password,ca.crt"
  done
  secret ssh --type kubernetes.io/ssh-auth --from-file ssh-privatekey=client_key,known_hosts
}

require_cluster
image=$("$root/hack/images/load.sh" gitserver)
step "Starting the git server at $address"
once "$state/git-server" generate_credentials "$state/git-server"
cd "$state/git-server"
manifests | apply -f -
sed "s|@IMAGE@|$image|" "$root/test/gitserver/server.yaml" | apply -f -
quietly kubectl -n git-server rollout status deployment/git-server --timeout 2m
