{{- range $component := list "manager" "gateway" }}
{{- if gt (int (get $.Values $component).replicas) 1 }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lanekeeper-{{ $component }}
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/name: lanekeeper
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: {{ $component }}
{{- end }}
{{- end }}
