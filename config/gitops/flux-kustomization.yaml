# A Flux Kustomization that waits for its contracts and lanes. Set the source and the path to yours.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: lanes
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./lanes
  interval: 10m
  prune: true
  wait: true
  timeout: 5m
  # Flux itself holds an object in progress while its observedGeneration is behind.
  healthCheckExprs:
    - apiVersion: lanekeeper.dev/v1alpha1
      kind: AgentLane
      failed: status.phase in ['Blocked', 'Failed', 'Cancelled'] || status.conditions.exists(c, c.reason == 'MergedUnverified')
      current: status.phase == 'Succeeded'
    - apiVersion: lanekeeper.dev/v1alpha1
      kind: BackpressureContract
      failed: status.conditions.exists(c, c.type == 'Ready' && c.status == 'False')
      current: status.conditions.exists(c, c.type == 'Ready' && c.status == 'True')
