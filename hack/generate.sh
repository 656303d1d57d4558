#!/usr/bin/env bash
# Regenerates deep-copy methods, CRDs, the manager's role, install.yaml, the chart's objects and docs/reference.
# usage: generate.sh [--check]    With --check, changes nothing and fails if anything is stale.
set -euo pipefail
source "$(dirname "$0")/manifests.sh"

objects=charts/lanekeeper/generated

# generate OUT: writes the files under OUT, at their paths in the tree.
generate() {
  local package
  for package in api/shared api/v1alpha1; do
    controller-gen object "paths=./$package" "output:object:dir=$1/$package"
  done
  controller-gen crd paths=./api/... "output:crd:dir=$1/config/crd/bases"
  controller-gen rbac:roleName=lanekeeper-manager "output:rbac:dir=$1/config/rbac" \
    paths=./{controllers,webhooks,internal,cmd}/...
  go run ./hack/reference "$1"

  local part notice="# Generated from config/ by make generate. Do not edit."
  mkdir -p "$1/$objects"
  for part in default monitoring dashboard; do
    { echo "$notice" && render "$part"; } >"$1/$objects/$part.yaml"
  done
  {
    echo "# Install:   kubectl apply --server-side --force-conflicts -f install.yaml (see docs/operations/installation.md for the image)"
    echo "# Uninstall: kubectl delete -f install.yaml --selector '!lanekeeper.dev/keep'"
    cat "$1/$objects/default.yaml"
  } >"$1/install.yaml"
}

"$root/hack/tools.sh" generate kubectl
cd "$root"
if [[ ${1:-} != --check ]]; then
  generate .
  exit
fi

step "Checking generated files and go.mod"
fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
generate "$fresh"
for path in api/{shared,v1alpha1}/zz_generated.deepcopy.go config/crd/bases config/rbac/role.yaml "$objects" install.yaml docs/reference; do
  diff --unified --recursive "$path" "$fresh/$path" || die "$path is stale: run 'make generate'"
done
go mod tidy -diff || die "go.mod or go.sum is untidy: run 'go mod tidy'"
