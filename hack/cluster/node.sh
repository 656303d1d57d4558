#!/usr/bin/env bash
# The first process of the node's namespaces. up.sh starts it.
# usage: node.sh join|boot STATE    (STATE marks the process as this cluster's)
set -euo pipefail
here=$(dirname "$0")
source "$here/lib.sh"
source "$here/cgroups.sh"
source "$here/services.sh"

# The kubelet and CNI write to fixed paths under /var, which must not reach the host.
isolate_files() {
  local dir
  mount -t tmpfs tmpfs /run
  mkdir /run/host-lib
  mount --rbind /var/lib /run/host-lib
  mount -t tmpfs -o mode=0755 tmpfs /var/lib
  for dir in "$state" "$root" "$cache"; do
    [[ $dir == /var/lib/* ]] || continue
    mkdir -p "$dir"
    mount --bind "/run/host-lib/${dir#/var/lib/}" "$dir"
  done
  for dir in lib/kubelet lib/volumes log; do
    mkdir -p "$state/var/$dir" "/var/$dir"
    mount --bind "$state/var/$dir" "/var/$dir"
  done
  install -d -o 65532 -g 65532 /var/lib/volumes/store
  mount --make-rshared /
}

# The kubelet sets these for the whole machine unless they already read as it wants.
shield_sysctls() {
  local dir setting file
  for dir in /proc/sys/{vm,kernel}; do mount --bind -o ro "$dir" "$dir"; done
  for setting in kernel/panic=10 kernel/panic_on_oops=1 vm/overcommit_memory=1 vm/panic_on_oom=0 \
    kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
    file=$(mktemp -p /run)
    echo "${setting#*=}" >"$file"
    mount --bind "$file" "/proc/sys/${setting%=*}"
  done
}

create_network() {
  ip link set lo up
  # A fixed address: a bridge otherwise takes a port's, which changes as pods come and go.
  ip link add cni0 address 02:00:0a:59:00:01 type bridge
  ip address add "$node_ip/${pod_cidr#*/}" dev cni0
  ip link set cni0 up
  # Service addresses need some route before iptables rewrites them.
  ip route add default dev cni0
  echo 1 >/proc/sys/net/ipv4/ip_forward
  [[ -e /proc/sys/net/bridge ]] || die "NetworkPolicy needs bridge filtering: run 'modprobe br_netfilter'"
  echo 1 >/proc/sys/net/bridge/bridge-nf-call-iptables
}

(($$ == 1)) || die "this runs only inside the node's namespaces: use 'make cluster'"
case $1 in
join)
  # A cgroup namespace is rooted where its creator stands, so move first.
  join_cgroups
  exec unshare --cgroup "$0" boot "$state"
  ;;
boot)
  hostname node
  isolate_files
  shield_sysctls
  mount_cgroups
  create_network
  cd "$state"
  start_services
  touch ready
  wait
  ;;
esac
