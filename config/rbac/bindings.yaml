apiVersion: v1
kind: ServiceAccount
metadata:
  name: lanekeeper-manager
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: lanekeeper-manager
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-manager
subjects:
  - kind: ServiceAccount
    name: lanekeeper-manager
    namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: lanekeeper-manager
  namespace: lanekeeper-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lanekeeper-manager
subjects:
  - kind: ServiceAccount
    name: lanekeeper-manager
    namespace: lanekeeper-system
