# shellcheck shell=bash
# What the images are made of. A layer is a function that fills the directory it is given.

debian_release=bookworm
node_version=24.16.0
agent_clis=(@anthropic-ai/claude-code@2.1.358 @openai/codex@0.177.3 cline@3.0.76)

# debian DIR PACKAGE...: unpacks packages and their dependencies, and runs none of their scripts.
debian() {
  local IFS=,
  quietly mmdebstrap --variant=extract --include="${*:2}" "$debian_release" "$1"
  rm -rf "${1:?}"/{dev,etc/{apt,hostname,resolv.conf},var/{cache,lib/apt},usr/share/{doc,info,locale,man}}
}

# What the Dockerfile's last stage has before the programs are copied in.
layer_base() {
  debian "$1" git openssh-client ca-certificates \
    base-files bash coreutils dash diffutils findutils grep gzip mawk sed tar
  # What the packages' scripts would have done.
  ln -sf dash "$1/bin/sh"
  ln -sf mawk "$1/usr/bin/awk"
  cat "$1"/usr/share/ca-certificates/mozilla/*.crt >"$1/etc/ssl/certs/ca-certificates.crt"
  install -d -m 1777 "$1/tmp"
  # ssh refuses to run for a user without an entry.
  printf '%s\n' root:x:0:0::/root:/bin/sh lane:x:1000:1000::/tmp:/bin/sh lanekeeper:x:65532:65532::/tmp:/bin/sh >"$1/etc/passwd"
  printf '%s\n' root:x:0: lane:x:1000: lanekeeper:x:65532: >"$1/etc/group"
}

# curl, and busybox for whatever else a script expects (ps, nc, wget). Last on PATH, it shadows nothing.
layer_utilities() {
  local applet
  debian "$1" curl busybox
  mkdir -p "$1/opt/busybox"
  for applet in $(chroot "$1" /bin/busybox --list); do ln -s /bin/busybox "$1/opt/busybox/$applet"; done
}

layer_redis() { debian "$1" redis-server; }

layer_weed() { install -D "$cache/bin/weed" "$1/usr/local/bin/weed"; }

layer_gitea() { install -D "$cache/bin/gitea" "$1/usr/local/bin/gitea"; }

layer_node() {
  conda_create "$1/opt/node" "nodejs=$node_version" --relocate-prefix /opt/node
  rm -rf "${1:?}"/opt/node/{conda-meta,include,share,lib/*.a}
}

# What the Dockerfiles in examples/images install, all in one. The host needs no Node.js.
layer_agents() {
  local node=$cache/tools/nodejs-$node_version
  once "$node" conda_create "$node" "nodejs=$node_version"
  PATH=$node/bin:$PATH quietly npm install --global --prefix "$1/usr/local" "${agent_clis[@]}"
}
