# The manager writes caBundle. Leaving it out here keeps a repeated apply from
# undoing that or conflicting with it.
#
# Every webhook fails closed, so the match conditions leave out whatever needs no
# judgement: finalizers and owner references can be removed while the manager is down.
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  name: lanekeeper
webhooks:
  - name: ledger.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /ledger}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [agentlanes]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: spec-or-annotations-change
        expression: >-
          request.operation == 'CREATE' || object.spec != oldObject.spec ||
          object.metadata.?annotations.orValue({}) != oldObject.metadata.?annotations.orValue({})
    # A second call would take the first one's ledger for the user's.
    reinvocationPolicy: Never
  # Not a write: this tells the gateway that the caller may read an artifact, memory or audit records.
  # It cannot be renamed: the manager owns its caBundle, so an apply would leave half of the old entry.
  - name: audit.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /audit}
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: lanekeeper-system}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [services/proxy]
        operations: [CONNECT]
    matchConditions:
      - name: reads-from-the-gateway
        expression: request.name == 'https:lanekeeper-gateway:https' && object.?path.orValue('').matches('^/v1/(artifacts|memory|audit)/')
  - name: attestation.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /attestation}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [evidence]
        operations: [CREATE]
    matchConditions:
      - name: not-the-manager
        expression: request.userInfo.username != 'system:serviceaccount:lanekeeper-system:lanekeeper-manager'
  - name: authors.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /authors}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [backpressurecontracts]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: spec-or-authors-change
        expression: >-
          request.operation == 'CREATE' || object.spec != oldObject.spec ||
          object.metadata.?annotations[?'lanekeeper.dev/authors'].orValue('') != oldObject.metadata.?annotations[?'lanekeeper.dev/authors'].orValue('')
    # A later webhook may change the spec.
    reinvocationPolicy: IfNeeded
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: lanekeeper
webhooks:
  - name: lanes.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /lanes}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [agentlanes]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: spec-or-annotations-change
        expression: >-
          request.operation == 'CREATE' || object.spec != oldObject.spec ||
          object.metadata.?annotations.orValue({}) != oldObject.metadata.?annotations.orValue({})
  - name: lane-status.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /lane-status}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [agentlanes/status]
        operations: [UPDATE]
    matchConditions:
      - name: not-the-manager
        expression: request.userInfo.username != 'system:serviceaccount:lanekeeper-system:lanekeeper-manager'
  - name: contracts.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /contracts}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [backpressurecontracts]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: spec-changes
        expression: request.operation == 'CREATE' || object.spec != oldObject.spec
  - name: evidence.lanekeeper.dev
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Fail
    clientConfig:
      service: {namespace: lanekeeper-system, name: lanekeeper-webhook, port: 443, path: /evidence}
    rules:
      - apiGroups: [lanekeeper.dev]
        apiVersions: [v1alpha1]
        resources: [evidence]
        operations: [CREATE, UPDATE]
    matchConditions:
      - name: created-by-others-or-lane-label-changes
        expression: >-
          request.operation == 'CREATE' ?
          request.userInfo.username != 'system:serviceaccount:lanekeeper-system:lanekeeper-manager' :
          object.metadata.?labels[?'lanekeeper.dev/lane'].orValue('') != oldObject.metadata.?labels[?'lanekeeper.dev/lane'].orValue('')
