# The optional wall display: kubectl apply --server-side -k config/dashboard
# It has no login. docs/tasks/dashboard.md says what it shows, and to whom.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - network.yaml
  - rbac.yaml
labels:
  - pairs:
      app.kubernetes.io/name: lanekeeper
