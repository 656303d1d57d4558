#!/usr/bin/env bash
# Builds the operator from this tree and rolls it out to the local cluster.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"

step "Building the operator"
image=$("$root/hack/images/load.sh" operator)
TIMEOUT=${TIMEOUT:-2m} "$root/hack/deploy.sh" "$image"
