apiVersion: lanekeeper.dev/v1alpha1
kind: AgentLane
metadata:
  name: fix-redirect
spec:
  repository: https://git.example.com/acme/shop.git
  ref: main
  brief: After the OAuth callback, send the user to the page they asked for.
  acceptance:
    - A `next` that points off-site is ignored.
  scope: ["src/auth/**", "test/**"]
