#!/usr/bin/env bash
# Runs test/netserver in the local cluster, and gives the gateway its CA, its proxy and its names.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"
source "$(dirname "$0")/cluster/pki.sh"

generate_credentials() {
  local name
  mkdir -m 0700 "$1"
  cd "$1"
  new_ca /CN=company-ca
  new_certificate tls /CN=net-server 'DNS:*.direct.test,DNS:*.proxied.test'
  for name in proxy.password registry.token; do openssl rand -hex 16 | tr -d '\n' >"$name"; done
  echo "http://gateway:$(<proxy.password)@10.90.0.13:3128" >proxy
}

secret() { kubectl -n "$1" create secret generic "${@:2}" --dry-run=client -o json; }

manifests() {
  kubectl create namespace test-servers --dry-run=client -o json
  secret test-servers net-server --from-file "tls.crt,tls.key,proxy.password,registry.token,git-ca.crt=$state/git-server/ca.crt"
  # The proxy is not for the tests that name their servers by address.
  secret lanekeeper-system lanekeeper-network --from-file ca.crt,proxy \
    --from-literal "noProxy=$service_cidr $pod_cidr .direct.test" \
    --from-literal 'allowedNetworks=10.90.0.11/32 10.90.0.12/32'
}

require_cluster
image=$("$root/hack/images/load.sh" netserver)
step "Starting a site, a registry and a proxy at 10.90.0.12 to 10.90.0.14"
once "$state/net-server" generate_credentials "$state/net-server"
cd "$state/net-server"
manifests | apply -f -
sed "s|@IMAGE@|$image|" "$root/test/netserver/server.yaml" | apply -f -
quietly kubectl -n lanekeeper-system patch deployment lanekeeper-gateway --patch '
spec:
  template:
    spec:
      hostAliases:
        - {ip: 10.90.0.12, hostnames: [www.direct.test, unlisted.direct.test, registry.direct.test]}
        - {ip: 10.90.0.14, hostnames: [closed.direct.test]}'
quietly kubectl -n test-servers rollout status deployment/net-server --timeout 2m
quietly kubectl -n lanekeeper-system rollout status deployment/lanekeeper-gateway --timeout 2m
