# Roles for people. docs/tasks/review.md says how to grant them.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - roles.yaml
