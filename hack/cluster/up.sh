#!/usr/bin/env bash
# Starts a single-node Kubernetes in namespaces of its own, unless it is already running.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd -P)
source "$here/lib.sh"
source "$here/cgroups.sh"
source "$here/pki.sh"

free_port() {
  local port=${API_PORT:-16443}
  while [[ $(ss -Hltn "sport = :$port") ]]; do ((++port)); done
  echo "$port"
}

write_credentials() (
  cd "$state/pki"
  new_ca /CN=lanekeeper-local
  new_certificate api /CN=api "IP:127.0.0.1,IP:$node_ip,IP:$api_service_ip,DNS:kubernetes.default.svc"
  new_certificate node /O=system:nodes/CN=system:node:node "IP:$node_ip"
  new_certificate admin /O=system:masters/CN=admin DNS:admin
  quietly openssl ecparam -name prime256v1 -genkey -noout -out service-accounts.key
  print_kubeconfig admin 6443 >admin.conf
  print_kubeconfig node 6443 >node.conf
  print_kubeconfig admin "$1" >host.conf
)

# daemon NAME COMMAND...: in a session of its own, so that it outlives the terminal.
daemon() {
  setsid "${@:2}" >"$state/log/$1.log" 2>&1 </dev/null &
  echo $! >"$state/$1.pid"
}

start() {
  local port
  # A reboot leaves state without processes.
  [[ ! -e $state ]] || "$here/down.sh"
  step "Starting the cluster (logs in $state/log)"
  mkdir -m 0711 "$state"
  mkdir -m 0700 "$state"/{pki,log}
  port=$(free_port)
  write_credentials "$port"
  create_cgroups
  daemon node unshare --net --mount --pid --uts --ipc --fork --kill-child --mount-proc "$here/node.sh" join "$state"
  # The node has no route in or out. This socket is the one door, and leads to the API server.
  daemon relay socat "TCP-LISTEN:$port,bind=127.0.0.1,fork,reuseaddr,nodelay,backlog=128" "UNIX-CONNECT:$state/api.sock"
}

await_node() {
  local deadline=$((SECONDS + 180))
  until [[ -e $state/ready ]]; do
    sleep 0.3
    if ! running node || ((SECONDS > deadline)); then
      tail -n 5 "$state"/log/*.log >&2
      die "the node did not start; see $state/log, then run 'make down'"
    fi
  done
}

require_root
quietly unshare --net --mount --pid --fork true || die "cannot create namespaces; in a container, make it privileged"
"$root/hack/tools.sh" node helm
{ running node && running relay; } || start
install -D -m 0600 -o "${SUDO_UID:-0}" "$state/pki/host.conf" "$KUBECONFIG"
cp --update --dereference --preserve=timestamps --remove-destination "$cache"/bin/{kubectl,helm} "$root/bin"
await_node
apply -f "$here/store-volume.yaml"
