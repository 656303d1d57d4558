#!/usr/bin/env bash
# Builds images without Docker, loads them into the local cluster and prints their names.
# usage: load.sh pause|toolchain|agents|redis|bucket|gitea|gitserver|modelserver|netserver|operator...
set -euo pipefail
source "$(dirname "$0")/../cluster/lib.sh"
source "$(dirname "$0")/layers.sh"
source "$(dirname "$0")/oci.sh"

path=/usr/local/bin:/usr/bin:/bin

image_pause() {
  local program
  program=$(program_layer ./hack/pause)
  load_image local.test/pause:1 '{"User":"65535","Entrypoint":["/usr/local/bin/pause"]}' "$program"
}

# on_toolchain NAME [LAYER...]
on_toolchain() {
  local base utilities node
  base=$(cached_layer base)
  utilities=$(cached_layer utilities)
  node=$(cached_layer node)
  load_image "$1" \
    '{"User":"1000","Cmd":["bash"],"Env":["PATH='$path':/opt/node/bin:/opt/busybox","NPM_CONFIG_UPDATE_NOTIFIER=false"]}' \
    "$base" "$utilities" "$node" "${@:2}"
}

image_toolchain() { on_toolchain local.test/toolchain:1; }

image_agents() {
  local agents
  agents=$(cached_layer agents "${agent_clis[@]}")
  on_toolchain local.test/agents:1 "$agents"
}

image_redis() {
  local base redis
  base=$(cached_layer base)
  redis=$(cached_layer redis)
  load_image local.test/redis:1 '{"User":"1000","Cmd":["redis-server","--save",""],"Env":["PATH='$path'"]}' "$base" "$redis"
}

image_bucket() {
  local base weed
  "$root/hack/tools.sh" bucket
  base=$(cached_layer base)
  weed=$(cached_layer weed "$(readlink "$cache/bin/weed")")
  load_image local.test/bucket:1 '{"User":"1000","Entrypoint":["/usr/local/bin/weed"],"Env":["PATH='$path'"]}' "$base" "$weed"
}

image_gitea() {
  local base gitea
  "$root/hack/tools.sh" gitea
  base=$(cached_layer base)
  gitea=$(cached_layer gitea "$(readlink "$cache/bin/gitea")")
  load_image local.test/gitea '{"User":"1000","Cmd":["gitea","web"],"Env":["PATH='$path'","GITEA_WORK_DIR=/srv/gitea"]}' "$base" "$gitea"
}

# service_image NAME PACKAGE...: Go programs on the base layer; NAME is the entry point.
service_image() {
  local base programs
  base=$(cached_layer base)
  programs=$(program_layer "${@:2}")
  load_image "local.test/$1" '{"User":"65532:65532","Entrypoint":["/usr/local/bin/'"$1"'"],"Env":["PATH='$path'"]}' \
    "$base" "$programs"
}

image_gitserver() { service_image gitserver ./test/gitserver; }

image_modelserver() { service_image modelserver ./test/modelserver/cmd/modelserver; }

image_netserver() { service_image netserver ./test/netserver; }

image_operator() { service_image lanekeeper ./cmd/lanekeeper ./cmd/lanekeeper-runner ./cmd/lanekeeper-sandbox ./cmd/kubectl-lane; }

# A step that fails inside $(...) must not leave a half-made layer in the cache.
shopt -s inherit_errexit
umask 022
require_cluster
"$root/hack/tools.sh" images
scratch=$(mktemp -d -p "$state")
trap 'rm -rf "$scratch"' EXIT
for image; do
  [[ $(type -t "image_$image") == function ]] || die "unknown image: $image"
  "image_$image"
done
