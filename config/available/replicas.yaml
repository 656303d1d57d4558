# Spreading is a preference, so that a cluster with one node left runs both replicas.
# The pause before a stop lets the Services drop the pod while it still answers.
apiVersion: apps/v1
kind: Deployment
metadata: {name: lanekeeper-manager, namespace: lanekeeper-system}
spec:
  replicas: 2
  template:
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {app.kubernetes.io/name: lanekeeper, app.kubernetes.io/component: manager}
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {app.kubernetes.io/name: lanekeeper, app.kubernetes.io/component: manager}
      containers:
        - name: manager
          lifecycle: {preStop: {sleep: {seconds: 2}}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: lanekeeper-gateway, namespace: lanekeeper-system}
spec:
  replicas: 2
  template:
    spec:
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {app.kubernetes.io/name: lanekeeper, app.kubernetes.io/component: gateway}
        - topologyKey: topology.kubernetes.io/zone
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          matchLabelKeys: [pod-template-hash]
          labelSelector:
            matchLabels: {app.kubernetes.io/name: lanekeeper, app.kubernetes.io/component: gateway}
      containers:
        - name: gateway
          lifecycle: {preStop: {sleep: {seconds: 2}}}
