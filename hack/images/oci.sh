# shellcheck shell=bash
# Builds OCI images with tar and jq. Functions here pass a layer as the path of its
# archive, which is named for its digest.

# pack TREE DIR: equal trees give equal archives, so an image's digest follows its content.
pack() {
  local sum
  mkdir -p "$2"
  tar --create --file "$2/layer" --directory "$1" --sort=name --mtime=@0 --numeric-owner --owner=0 --group=0 .
  sum=$(sha256sum <"$2/layer")
  mv "$2/layer" "$2/${sum%% *}"
}

build_layer() {
  step "Building the layer $1 (once)"
  mkdir -p "$2/tree"
  "layer_$1" "$2/tree"
  pack "$2/tree" "$2"
  rm -rf --one-file-system "$2/tree"
}

# cached_layer NAME [VERSION...]: what layer_NAME makes, rebuilt when its definition or a pinned version changes.
cached_layer() {
  local dir
  dir=$cache/layers/$1-$({ declare -f "layer_$1" debian && echo "$debian_release $node_version" "${@:2}"; } | digest)
  once "$dir" build_layer "$1" "$dir"
  echo "$dir"/*
}

# program_layer PACKAGE...: Go programs of this tree, in /usr/local/bin.
program_layer() {
  # Kept between runs, so that go skips linking what has not changed.
  local tree=$root/bin/layers/${1##*/} dir
  dir=$(mktemp -d -p "$scratch")
  go -C "$root" build -buildvcs=false -ldflags='-s -w' -o "$tree/usr/local/bin/" "$@"
  pack "$tree" "$dir"
  echo "$dir"/*
}

# describe TYPE FILE: the descriptor of a blob that is named for its digest.
describe() {
  printf '{"mediaType":"application/vnd.oci.image.%s","digest":"sha256:%s","size":%d}\n' "$1" "${2##*/}" "$(stat -Lc %s "$2")"
}

# add_blob LAYOUT TYPE: stores standard input and prints its descriptor.
add_blob() {
  local file sum
  file=$(mktemp -p "$scratch")
  cat >"$file"
  sum=$(sha256sum <"$file")
  mv "$file" "$1/blobs/sha256/${sum%% *}"
  describe "$2" "$1/blobs/sha256/${sum%% *}"
}

# load_image NAME[:TAG] CONFIG LAYER...: puts the image on the node, unless it is there, and
# prints its name. Without a tag, it is tagged by content.
load_image() {
  local name=$1 layout layer layers config manifest sum
  layout=$(mktemp -d -p "$scratch")
  mkdir -p "$layout/blobs/sha256"
  ln -s "${@:3}" "$layout/blobs/sha256/"
  layers=$(for layer in "${@:3}"; do describe layer.v1.tar "$layer"; done | jq --slurp .)
  config=$(jq --arg arch "$(go env GOARCH)" --argjson config "$2" \
    '{architecture: $arch, os: "linux", $config, rootfs: {type: "layers", diff_ids: map(.digest)}}' <<<"$layers" |
    add_blob "$layout" config.v1+json)
  manifest=$(jq --argjson config "$config" \
    '{schemaVersion: 2, mediaType: "application/vnd.oci.image.manifest.v1+json", $config, layers: .}' <<<"$layers" |
    add_blob "$layout" manifest.v1+json)
  sum=$(jq -r .digest <<<"$manifest")
  [[ $name == *:* ]] || name+=:${sum:7:12}

  if [[ $(ctr images list "name==$name") != *"$sum"* ]]; then
    step "Loading $name"
    echo '{"imageLayoutVersion":"1.0.0"}' >"$layout/oci-layout"
    jq --arg name "$name" '{schemaVersion: 2, manifests: [.annotations = {"io.containerd.image.name": $name}]}' \
      <<<"$manifest" >"$layout/index.json"
    tar --create --dereference --directory "$layout" oci-layout index.json blobs | quietly ctr images import -
  fi
  echo "$name"
}
