# The users that the demo impersonates with `kubectl --as`.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: lane-authors, namespace: demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: lanekeeper-lane-author}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: requester}
---
# Lets a person read and annotate lanes. It does not say for which role they sign.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: reviewers, namespace: demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: lanekeeper-reviewer}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: security-reviewer}
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: maintainer}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: sign-off-security, namespace: demo}
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [reviewers]
    resourceNames: [security]
    verbs: [signoff]
---
# The requester holds the role too, and still cannot sign off a lane of their own.
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: sign-off-security, namespace: demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sign-off-security}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: security-reviewer}
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: requester}
---
# The role that the safeguards ask for, unless the contract names another.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: sign-off-maintainer, namespace: demo}
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [reviewers]
    resourceNames: [maintainer]
    verbs: [signoff]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: sign-off-maintainer, namespace: demo}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: sign-off-maintainer}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: maintainer}
