# Lets the group security-team sign off and reject in the role security, and
# waive the check lint. Apply it in the workspace.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: security-decisions
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [reviewers]
    resourceNames: [security]
    verbs: [signoff]
  - apiGroups: [lanekeeper.dev]
    resources: [checks]
    resourceNames: [lint]
    verbs: [bypass]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: security-decisions
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: security-decisions
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: security-team
---
# To decide, they must also be able to read a lane and annotate it.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: security-reviewers
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-reviewer
subjects:
  - apiGroup: rbac.authorization.k8s.io
    kind: Group
    name: security-team
