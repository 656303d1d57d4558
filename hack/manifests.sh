# shellcheck shell=bash
# Turns config/ into manifests. Source it; do not run it.
source "$(dirname "${BASH_SOURCE[0]}")/lib.sh"

# Stands for the image. No registry allows such a name, so it can never pull a stranger's.
placeholder=LANEKEEPER_IMAGE

# render PART: print config/PART, with the placeholder for the image.
render() (
  # kustomize takes no absolute paths, so the overlay sits beside a copy of config/.
  overlay=$(mktemp -d)
  trap 'rm -rf "$overlay"' EXIT
  cp -R "$root/config" "$overlay/config"
  printf '%s\n' "resources: [config/$1]" "images: [{name: lanekeeper, newName: $placeholder}]" >"$overlay/kustomization.yaml"
  kubectl kustomize "$overlay"
)

# require_image IMAGE
require_image() {
  [[ $1 =~ ^([[:alnum:].:-]+/)?[a-z0-9._/-]+(:[[:alnum:]._-]+)?(@sha256:[0-9a-f]{64})?$ ]] ||
    die "name the image: IMG=registry.example.com/lanekeeper:TAG"
}

# with_image IMAGE: copy standard input, with the image in place of the placeholder.
with_image() { sed "s|$placeholder|$1|"; }
