apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: lanekeeper
  namespace: lanekeeper-system
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: metrics
  endpoints:
    - {port: metrics, path: /metrics, interval: 30s}
