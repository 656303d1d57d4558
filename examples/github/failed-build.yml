# A failed run of the workflow "CI" starts a lane that repairs it.
name: Lane from a failed build

on:
  workflow_run:
    workflows: [CI]
    types: [completed]

permissions: {}

jobs:
  lane:
    # This only saves starting a runner: the action decides.
    if: github.event.workflow_run.conclusion == 'failure'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: YOUR_ORG/lanekeeper@COMMIT # your copy of this repository
        with:
          kubeconfig: ${{ secrets.LANEKEEPER_KUBECONFIG }}
          namespace: shop
          # Before anyone can sign a lane off, say who each login is in the cluster (kubectl auth whoami):
          # users: "*=oidc:*"
          fixes: |
            lint
            test
