# shellcheck shell=bash
# The programs that make up the node, started in the state directory.

launch() { "$@" >"log/$1.log" 2>&1 </dev/null & }

# supervise: launch, and start it again whenever it dies, as the kubelet does a static pod.
supervise() {
  while true; do
    "$@" &
    echo $! >"$1.pid"
    wait $! || sleep 1
  done >"log/$1.log" 2>&1 </dev/null &
}

# render NAME DIR: copies a configuration file from beside this script, filling in its @PLACEHOLDERS@.
render() {
  sed -e "s|@STATE@|$state|g; s|@CACHE@|$cache|g; s|@POD_CIDR@|$pod_cidr|g; s|@NODE_IP@|$node_ip|g" \
    "$root/hack/cluster/$1" >"$2/$1"
}

start_control_plane() {
  local client=(--kubeconfig "$KUBECONFIG" --leader-elect=false --secure-port 0 --kube-api-qps 200 --kube-api-burst 400)
  launch etcd --data-dir etcd --unsafe-no-fsync
  supervise kube-apiserver --etcd-servers http://127.0.0.1:2379 \
    --advertise-address "$node_ip" --service-cluster-ip-range "$service_cidr" \
    --tls-cert-file pki/api.crt --tls-private-key-file pki/api.key --client-ca-file pki/ca.crt \
    --authorization-mode Node,RBAC \
    --enable-admission-plugins NodeRestriction,OwnerReferencesPermissionEnforcement \
    --service-account-issuer https://kubernetes.default.svc \
    --service-account-key-file pki/service-accounts.key --service-account-signing-key-file pki/service-accounts.key \
    --kubelet-client-certificate pki/admin.crt --kubelet-client-key pki/admin.key \
    --kubelet-certificate-authority pki/ca.crt --kubelet-preferred-address-types InternalIP
  launch socat "UNIX-LISTEN:api.sock,fork,mode=600,backlog=128" TCP:127.0.0.1:6443,nodelay
  retry 120 kubectl get --raw /readyz
  launch kube-controller-manager "${client[@]}" --root-ca-file pki/ca.crt \
    --service-account-private-key-file pki/service-accounts.key --flex-volume-plugin-dir /run/flex-volumes \
    --pvclaimbinder-sync-period 5s
  launch kube-scheduler "${client[@]}"
}

start_services() {
  export KUBECONFIG=$state/pki/admin.conf
  # The node has no way out, and its programs must not look for one.
  unset {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
  mkdir cni
  render pods.conflist cni
  render containerd.toml .
  render kubelet.yaml .

  launch containerd --config containerd.toml
  start_control_plane
  retry 60 ctr version
  launch kubelet --config kubelet.yaml --kubeconfig pki/node.conf --node-ip "$node_ip"
  retry 60 kubectl wait node/node --for condition=Ready --timeout 5s
  # Zero leaves the machine's own conntrack settings alone.
  launch kube-proxy --kubeconfig "$KUBECONFIG" --cluster-cidr "$pod_cidr" --oom-score-adj 0 \
    --iptables-min-sync-period 0 --conntrack-max-per-core 0 \
    --conntrack-tcp-timeout-established 0 --conntrack-tcp-timeout-close-wait 0
  launch netpol --kubeconfig "$KUBECONFIG" --node node --service-cidr "$service_cidr"
  retry 60 iptables --list-rules KUBE-ROUTER-FORWARD
  retry 60 kubectl get serviceaccount default
}
