# Publishes a tag such as v1.2.3. CONTRIBUTING.md lists the settings that it needs.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

# Each job holds one credential at most, and the one that can write here runs no code of ours.
permissions: {}

env:
  VERSION: ${{ github.ref_name }}
  IMG: ${{ vars.REGISTRY }}/${{ vars.IMAGE }}:${{ github.ref_name }}

jobs:
  image:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    outputs:
      digest: ${{ steps.push.outputs.digest }}
    steps:
      - name: Check the settings
        if: vars.REGISTRY == '' || vars.IMAGE == ''
        run: echo '::error::Set the variables REGISTRY and IMAGE. See CONTRIBUTING.md.' && exit 1
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ${{ vars.REGISTRY }}
          username: ${{ secrets.REGISTRY_USERNAME }}
          password: ${{ secrets.REGISTRY_PASSWORD }}
      - id: push
        run: |
          make push-image IMG="$IMG"
          digest=$(docker buildx imagetools inspect "$IMG" --format '{{json .Manifest}}' | jq --raw-output .digest)
          echo "digest=$digest" >>"$GITHUB_OUTPUT"

  files:
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          # A release is built from source alone, not from what another run cached.
          cache: false
      - run: make dist package VERSION="$VERSION" IMG="$IMG@$DIGEST" DIST_URL="$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$VERSION"
        env:
          DIGEST: ${{ needs.image.outputs.digest }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist
          if-no-files-found: error

  release:
    needs: files
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
          path: dist
      - run: gh release create "$VERSION" dist/* --repo "$GITHUB_REPOSITORY" --verify-tag --draft --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
