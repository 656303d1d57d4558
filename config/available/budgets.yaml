apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lanekeeper-manager
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/name: lanekeeper
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: manager
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
  labels:
    app.kubernetes.io/name: lanekeeper
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: lanekeeper
      app.kubernetes.io/component: gateway
