apiVersion: v1
kind: ServiceAccount
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-gateway
rules:
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    # The sweep lists them.
    verbs: [get, list]
  - apiGroups: [lanekeeper.dev]
    resources: [backpressurecontracts, evidence]
    verbs: [list]
  # A namespace's UID goes into the key of its memory.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lanekeeper-gateway
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-gateway
subjects:
  - kind: ServiceAccount
    name: lanekeeper-gateway
    namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [lanekeeper-gateway-tls, lanekeeper-keys, lanekeeper-network]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lanekeeper-gateway
  namespace: lanekeeper-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lanekeeper-gateway
subjects:
  - kind: ServiceAccount
    name: lanekeeper-gateway
    namespace: lanekeeper-system
---
# Anyone may reach the gateway through the API server. It answers only what the
# webhook audit.lanekeeper.dev has authorised for the caller.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: lanekeeper-artifact-reader
  namespace: lanekeeper-system
rules:
  - apiGroups: [""]
    resources: [services/proxy]
    resourceNames: ["https:lanekeeper-gateway:https"]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lanekeeper-artifact-reader
  namespace: lanekeeper-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lanekeeper-artifact-reader
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: system:authenticated
