apiVersion: v1
kind: ServiceAccount
metadata:
  name: lanekeeper-dashboard
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-dashboard
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    # Not get, which also reads a lane's source and logs.
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lanekeeper-dashboard
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-dashboard
subjects:
  - kind: ServiceAccount
    name: lanekeeper-dashboard
    namespace: lanekeeper-system
