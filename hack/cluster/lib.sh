# shellcheck shell=bash disable=SC2034
# Where the local cluster lives, and how to reach it.
# shellcheck source-path=hack/cluster
source "$(dirname "${BASH_SOURCE[0]}")/../lib.sh"

# One cluster for each clone. Its state is outside the clone, whose path may be too long
# for a socket, or on a file system that cannot hold container layers.
cluster=lanekeeper-$(digest <<<"$root")
state=/var/lib/$cluster

# These exist only inside the node's network namespace.
node_ip=10.89.0.1
pod_cidr=10.89.0.0/16
service_cidr=10.90.0.0/16
api_service_ip=10.90.0.1

# Set here, never inherited: these scripts must not touch any other cluster.
export KUBECONFIG=$root/bin/kubeconfig
export KUBECACHEDIR=$state/kubectl

ctr() { command ctr --address "$state/containerd.sock" --namespace k8s.io "$@"; }

apply() { quietly kubectl apply --server-side --force-conflicts "$@"; }

# running NAME: whether the recorded process is alive and still ours; ids are reused after a reboot.
running() {
  [[ -s $state/$1.pid ]] && grep -qsF "$state" "/proc/$(<"$state/$1.pid")/cmdline"
}

require_root() {
  [[ $(uname -s) == Linux ]] || die "the local cluster needs Linux. Elsewhere, use 'make deploy IMG=...' on a cluster of your own."
  ((EUID == 0)) || die "the local cluster needs root, for namespaces and cgroups. Run: sudo env PATH=\"\$PATH\" make ..."
}

require_cluster() {
  require_root
  running node || die "the local cluster is not running: run 'make cluster' or 'make up'"
}
