# A comment that starts with /lane, on an issue or a pull request, starts a lane.
name: Lane from a comment

on:
  issue_comment:
    types: [created]

permissions:
  contents: read
  pull-requests: read

jobs:
  lane:
    # This only saves starting a runner: the action decides.
    if: startsWith(github.event.comment.body, '/lane')
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: YOUR_ORG/lanekeeper@COMMIT # your copy of this repository
        with:
          kubeconfig: ${{ secrets.LANEKEEPER_KUBECONFIG }}
          namespace: shop
          # Before anyone can sign a lane off, say who each login is in the cluster (kubectl auth whoami):
          # users: "*=oidc:*"
