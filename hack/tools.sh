#!/usr/bin/env bash
# Installs pinned tools into the cache and links their programs into its bin directory.
# usage: tools.sh envtest|kubectl|helm|lint|generate|prometheus|promtool|bucket|gitea|cosign|browser|signing|node|images...
set -euo pipefail
source "$(dirname "$0")/lib.sh"

kubernetes=1.34.3
etcd=3.4.16
runc=1.4.1
cni_plugins=1.3.0
golangci_lint=2.12.2
shellcheck=0.11.0
actionlint=1.7.12
typescript=5.9.3
helm=4.2.0
controller_gen=v0.23.0
prometheus=2.34.0
seaweedfs=4.18
gitea=1.25.5
cosign=3.0.4

# link DIR PATH...: expose files of an installed tool under their own names.
link() {
  local path
  mkdir -p "$cache/bin"
  for path in "${@:2}"; do
    [[ $(readlink "$cache/bin/${path##*/}") == "$1/$path" ]] || ln -sfn "$1/$path" "$cache/bin/${path##*/}"
  done
}

# from_conda PACKAGE VERSION PATH...
from_conda() {
  local dir=$cache/tools/$1-$2
  once "$dir" conda_create "$dir" "$1=$2"
  link "$dir" "${@:3}"
}

go_install() {
  have go || die "Go is needed: https://go.dev/doc/install"
  step "Building ${1##*/} (once; it can take minutes)"
  GOBIN=$1 quietly go "${@:2}"
}

# from_go PACKAGE VERSION
from_go() {
  local name=${1##*/}
  local dir=$cache/tools/$name-$2
  once "$dir" go_install "$dir" install "$1@$2"
  link "$dir" "$name"
}

# from_module NAME: a program with a Go module of its own under hack/.
from_module() {
  local dir
  dir=$cache/tools/$1-$(cat "$root/hack/$1"/{go.*,*.go} | digest)
  once "$dir" go_install "$dir" -C "$root/hack/$1" install .
  link "$dir" "$1"
}

# from_debian NEED:PACKAGE...: install each package whose program, or file, is absent.
from_debian() {
  local pair missing=()
  for pair; do have "${pair%:*}" || [[ ${pair%:*} == /* && -e ${pair%:*} ]] || missing+=("${pair#*:}"); done
  ((${#missing[@]})) || return 0
  have apt-get || die "there is no apt-get here; install the equivalents of these Debian packages: ${missing[*]}"
  ((EUID == 0)) || die "run this as root, or first: sudo apt-get install ${missing[*]}"
  step "Installing ${missing[*]}"
  # An unreachable third-party source fails the update, yet the packages we need may be listed.
  quietly apt-get update || true
  DEBIAN_FRONTEND=noninteractive quietly apt-get install --yes --no-install-recommends \
    -o DPkg::Lock::Timeout=120 "${missing[@]}"
}

# unpack_promtool DIR: conda-forge has no promtool, and installing Debian's package would start a server.
unpack_promtool() {
  have apt-get || die "put promtool on PATH: it comes with Prometheus"
  step "Unpacking promtool"
  ((EUID != 0)) || quietly apt-get update || true
  mkdir -p "$1"
  # It has a package of its own from Debian 13 on.
  (cd "$1" && { apt-get download promtool &>/dev/null || quietly apt-get download prometheus; })
  dpkg-deb --extract "$1"/*.deb "$1"
}

for group; do
  case $group in
  kubectl) from_conda kubernetes-client $kubernetes bin/kubectl ;;
  helm) from_conda kubernetes-helm $helm bin/helm ;;
  envtest)
    from_conda kubernetes-server $kubernetes bin/{kube-apiserver,kube-controller-manager,kube-scheduler,kubelet,kube-proxy}
    from_conda etcd $etcd bin/etcd
    "$0" kubectl
    ;;
  lint)
    from_conda golangci-lint $golangci_lint bin/golangci-lint
    from_conda shellcheck $shellcheck bin/shellcheck
    from_conda actionlint $actionlint bin/actionlint
    from_conda typescript $typescript lib/node_modules/typescript/bin/tsc
    ;;
  generate) from_go sigs.k8s.io/controller-tools/cmd/controller-gen $controller_gen ;;
  prometheus) from_conda prometheus $prometheus bin/prometheus ;;
  bucket) from_conda seaweedfs $seaweedfs bin/weed ;;
  cosign) from_conda cosign $cosign bin/cosign ;;
  gitea)
    from_conda gitea $gitea bin/gitea
    from_debian git-lfs:git-lfs
    ;;
  promtool)
    have promtool && continue
    once "$cache/tools/promtool" unpack_promtool "$cache/tools/promtool"
    link "$cache/tools/promtool" usr/bin/promtool
    ;;
  node)
    from_debian containerd:containerd ip:iproute2 iptables:iptables ipset:ipset conntrack:conntrack socat:socat
    "$0" envtest signing
    from_conda runc $runc bin/runc
    from_conda cni-plugins $cni_plugins lib/cni
    from_module netpol
    ;;
  signing) from_debian openssl:openssl ssh-keygen:openssh-client jq:jq ;;
  browser) from_debian chromium:chromium /usr/share/fonts/opentype/inter:fonts-inter ;;
  images) from_debian mmdebstrap:mmdebstrap jq:jq /usr/share/keyrings/debian-archive-keyring.gpg:debian-archive-keyring ;;
  *) die "unknown group of tools: $group" ;;
  esac
done
