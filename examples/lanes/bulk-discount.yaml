apiVersion: lanekeeper.dev/v1alpha1
kind: AgentLane
metadata: {name: bulk-discount, namespace: demo}
spec:
  brief: Take 10% off an item when the cart holds ten or more of it.
  scope: [src/cart.js, "test/**"]
