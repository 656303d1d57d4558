#!/usr/bin/env bash
# Regenerates deep-copy methods, CRDs and the manager's role.
# usage: generate.sh [--check]    With --check, changes nothing and fails if anything is stale.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

# generate OUT: writes the files under OUT, at their paths in the tree.
generate() {
  controller-gen object paths=./api/v1alpha1 "output:object:dir=$1/api/v1alpha1"
  controller-gen crd paths=./api/... "output:crd:dir=$1/config/crd/bases"
  controller-gen rbac:roleName=lanekeeper-manager "output:rbac:dir=$1/config/rbac" \
    paths=./{controllers,webhooks,internal,cmd}/...
}

"$root/hack/tools.sh" generate
cd "$root"
if [[ ${1:-} != --check ]]; then
  generate .
  exit
fi

step "Checking generated files and go.mod"
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
generate "$fresh"
for path in api/v1alpha1/zz_generated.deepcopy.go config/crd/bases config/rbac/role.yaml; do
  diff --unified --recursive "$path" "$fresh/$path" || die "$path is stale: run 'make generate'"
done
go mod tidy -diff || die "go.mod or go.sum is untidy: run 'go mod tidy'"
