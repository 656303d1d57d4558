# A lane verifies each commit of the merge queue, and sets lanekeeper/gate on it.
name: Lane for the merge queue

on:
  merge_group:
    types: [checks_requested]

permissions:
  pull-requests: read

jobs:
  lane:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: YOUR_ORG/lanekeeper@COMMIT # your copy of this repository
        with:
          kubeconfig: ${{ secrets.LANEKEEPER_KUBECONFIG }}
          namespace: shop
          # Before anyone can sign a lane off, say who each login is in the cluster (kubectl auth whoami):
          # users: "*=oidc:*"
