# Optional, for a cluster with the Prometheus Operator: kubectl apply --server-side -k config/monitoring
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - service.yaml
  - servicemonitor.yaml
  - rules.yaml
configMapGenerator:
  - name: lanekeeper-grafana-dashboard
    namespace: lanekeeper-system
    files: [lanekeeper.json]
    options:
      disableNameSuffixHash: true
      labels:
        grafana_dashboard: "1" # what Grafana's sidecar looks for
labels:
  - pairs:
      app.kubernetes.io/name: lanekeeper
