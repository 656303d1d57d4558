# Adding the label "lanekeeper" to an issue starts a lane.
name: Lane from a label

on:
  issues:
    types: [labeled]

permissions:
  contents: read

jobs:
  lane:
    # This only saves starting a runner: the action decides.
    if: github.event.label.name == 'lanekeeper'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: YOUR_ORG/lanekeeper@COMMIT # your copy of this repository
        with:
          kubeconfig: ${{ secrets.LANEKEEPER_KUBECONFIG }}
          namespace: shop
          # Before anyone can sign a lane off, say who each login is in the cluster (kubectl auth whoami):
          # users: "*=oidc:*"
