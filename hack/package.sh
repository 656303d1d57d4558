#!/usr/bin/env bash
# Writes the chart's archive and install.yaml, both set to an image, and lists them in checksums.txt.
# usage: package.sh VERSION IMAGE DIR
set -euo pipefail
source "$(dirname "$0")/manifests.sh"

version=$1 image=$2 dir=$3
[[ $version =~ ^v[0-9]+(\.[0-9]+){2}(-[[:alnum:].-]+)?$ ]] || die "the version must look like v1.2.3 or v1.2.3-rc.1"
require_image "$image"
[[ $image =~ ^([^@]+):([^/:@]+(@.+)?)$ ]] || die "the image needs a tag: IMG=registry.example.com/lanekeeper:TAG"
repository=${BASH_REMATCH[1]} tag=${BASH_REMATCH[2]}
have helm || "$root/hack/tools.sh" helm

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -R "$root/charts/lanekeeper" "$scratch"
sed -e "s|^  repository: \"\"|  repository: \"$repository\"|" -e "s|^  tag: \"\"|  tag: \"$tag\"|" \
  "$root/charts/lanekeeper/values.yaml" >"$scratch/lanekeeper/values.yaml"

step "Packaging $version with $image"
mkdir -p "$dir"
quietly helm package "$scratch/lanekeeper" --version "${version#v}" --app-version "$version" --destination "$dir"
with_image "$image" <"$root/install.yaml" >"$dir/install.yaml"

# The plugin's archives may be there already.
cd "$dir"
find . -maxdepth 1 -type f ! -name checksums.txt | cut -c3- | sort | xargs sha256sum >"$scratch/checksums.txt"
mv "$scratch/checksums.txt" .
