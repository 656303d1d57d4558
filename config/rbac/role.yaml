---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-manager
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - create
  - delete
  - list
  - watch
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
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes/status
  - backpressurecontracts/status
  verbs:
  - update
- apiGroups:
  - lanekeeper.dev
  resources:
  - backpressurecontracts
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - evidence
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - networking.k8s.io
  resourceNames:
  - lanekeeper-sandbox
  resources:
  - networkpolicies
  verbs:
  - create
  - patch
- apiGroups:
  - rbac.authorization.k8s.io
  resourceNames:
  - lanekeeper-manager
  resources:
  - clusterroles
  verbs:
  - get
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
  - lanekeeper-owners
  resources:
  - configmaps
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-gateway-tls
  - lanekeeper-keys
  - lanekeeper-webhook-tls
  resources:
  - secrets
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-gateway
  resources:
  - services
  verbs:
  - get
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - lanekeeper-manager
  resources:
  - leases
  verbs:
  - get
  - update
