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
---
# Lets the workspace's service account ci give the result of the external check staging.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: staging-results
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [checks]
    resourceNames: [staging]
    verbs: [attest]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: staging-results
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: staging-results
subjects:
  - kind: ServiceAccount
    name: ci
---
# To attest, it must also be able to read a lane and create Evidence.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: staging-attesters
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-attester
subjects:
  - kind: ServiceAccount
    name: ci
