- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2027-01-02T07:26:52Z"
    generateName: e2e-
    labels:
      kubernetes.io/metadata.name: e2e-m2h7m
      pod-security.kubernetes.io/enforce: restricted
    name: e2e-m2h7m
    uid: cf311b35-1ce0-4dd4-8bb4-b7c41e7a5b75
  spec:
    finalizers:
    - kubernetes
  status:
    phase: Active
