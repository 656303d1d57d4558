---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-manager
rules:
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - lanekeeper
  resources:
  - mutatingwebhookconfigurations
  - validatingwebhookconfigurations
  verbs:
  - get
  - patch
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - lanekeeper.dev
  resources:
  - backpressurecontracts
  verbs:
  - list
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lanekeeper-manager
  namespace: lanekeeper-system
rules:
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-gateway-tls
  - lanekeeper-webhook-tls
  resources:
  - secrets
  verbs:
  - get
  - update
