# The whole installation, with two replicas each of the manager and the gateway.
# It needs the Secret lanekeeper-bucket: see docs/operations/availability.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../default
  - budgets.yaml
patches:
  - path: replicas.yaml
  - path: bucket.yaml
    target: {kind: Deployment, name: lanekeeper-gateway}
  - patch: |
      $patch: delete
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: lanekeeper-store, namespace: lanekeeper-system}
