#!/usr/bin/env bash
# Puts examples/shop on the git server, and sets up the workspace "demo" for it.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"

# Commits the example to main if it differs from what is there.
seed_repository() {
  # shellcheck disable=SC2016 # The server's shell expands these.
  tar --create --directory "$root/examples/shop" . |
    quietly kubectl -n git-server exec -i deploy/git-server -- sh -euc '
      git init --quiet --bare /srv/git/shop.git
      scratch=$(mktemp -d)
      export GIT_DIR=/srv/git/shop.git GIT_INDEX_FILE=$scratch/index GIT_WORK_TREE=$scratch/tree
      mkdir "$GIT_WORK_TREE" && cd "$GIT_WORK_TREE"
      tar --extract
      git add --all
      git diff --cached --quiet || git commit --quiet --message "Import the shop"
      rm -rf "$scratch"'
}

# copy_secret FROM TO
copy_secret() {
  kubectl -n git-server get secret "$1" -o json |
    jq --arg name "$2" '.metadata = {$name, namespace: "demo"}' | apply -f -
}

require_cluster
step "Setting up the workspace demo"
seed_repository
apply -f "$root/examples/workspace/namespace.yaml" -f "$root/examples/workspace/people.yaml"
copy_secret reader shop-git
copy_secret writer shop-git-push
# A webhook's Service starts to answer a moment after its pod is ready.
retry 60 apply -f "$root/examples/workspace/contract.yaml"
