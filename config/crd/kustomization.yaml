apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - bases/lanekeeper.dev_agentlanes.yaml
  - bases/lanekeeper.dev_backpressurecontracts.yaml
  - bases/lanekeeper.dev_evidence.yaml
