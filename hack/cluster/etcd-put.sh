#!/usr/bin/env bash
# Writes objects to the etcd of this clone's cluster, for a test that needs them to keep their UIDs.
# usage: etcd-put.sh <LINES    (each line is the JSON of a request to /v3/kv/put)
set -euo pipefail
source "$(dirname "$0")/lib.sh"

require_cluster
while IFS= read -r request; do
  # In the node's network namespace, where this port is that cluster's.
  printf 'POST /v3/kv/put HTTP/1.0\r\nContent-Length: %d\r\n\r\n%s' "${#request}" "$request" |
    nsenter --net="/proc/$(<"$state/node.pid")/ns/net" socat -t 60 - TCP:127.0.0.1:2379,shut-none |
    grep '"revision"' >/dev/null || die "etcd did not take ${request:0:200}"
done
