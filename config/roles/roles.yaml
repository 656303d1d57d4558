apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-viewer
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes, backpressurecontracts, evidence]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-lane-author
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes, backpressurecontracts, evidence]
    verbs: [get, list, watch]
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    verbs: [create, update, patch, delete]
---
# patch lets a reviewer write an annotation. It decides nothing without the verb
# signoff or bypass, which a Role grants by name: see config/samples/reviewers.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-reviewer
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes, backpressurecontracts, evidence]
    verbs: [get, list, watch]
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    verbs: [patch]
---
# For a CI system. It can create nothing without the verb attest, which a Role
# grants by the check's name: see config/samples/reviewers.yaml.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-attester
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    verbs: [get, list, watch]
  - apiGroups: [lanekeeper.dev]
    resources: [evidence]
    verbs: [create]
---
# A contract chooses images, commands and Secrets, so its owner administers the
# workspace. That is why no built-in role aggregates this one.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: lanekeeper-contract-owner
rules:
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes, backpressurecontracts, evidence]
    verbs: [get, list, watch]
  - apiGroups: [lanekeeper.dev]
    resources: [backpressurecontracts]
    verbs: [create, update, patch, delete]
  - apiGroups: [lanekeeper.dev]
    resources: [agentlanes]
    verbs: [patch, amend]
