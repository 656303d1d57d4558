# Refuses to delete what holds lanes, records and keys, so that a habitual
# `kubectl delete -f install.yaml` loses nothing. It stops accidents, not administrators.
#
# Admission cannot protect a policy or its binding. Their finalizer does: once
# deleted they still hold, so the same command is as harmless the second time.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: lanekeeper-keep
  finalizers: [lanekeeper.dev/keep]
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: lanekeeper-system}
    resourceRules:
      - apiGroups: ["", apiextensions.k8s.io, admissionregistration.k8s.io]
        apiVersions: [v1]
        operations: [DELETE]
        resources:
          - namespaces
          - secrets
          - services
          - persistentvolumeclaims
          - customresourcedefinitions
          - mutatingwebhookconfigurations
          - validatingwebhookconfigurations
  validations:
    # Helm creates the namespace without labels.
    - expression: request.resource.resource != 'namespaces' && !oldObject.metadata.?labels[?'lanekeeper.dev/keep'].hasValue()
      reason: Forbidden
      message: Lanekeeper keeps this, so that no lane, record or key is lost. Its docs/operations/installation.md says how to remove everything.
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: lanekeeper-keep
  finalizers: [lanekeeper.dev/keep]
spec:
  policyName: lanekeeper-keep
  validationActions: [Deny]
