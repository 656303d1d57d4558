---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: evidence.lanekeeper.dev
spec:
  group: lanekeeper.dev
  names:
    categories:
    - lanekeeper
    kind: Evidence
    listKind: EvidenceList
    plural: evidence
    shortNames:
    - evd
    singular: evidence
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.lane.name
      name: Lane
      type: string
    - jsonPath: .spec.revision
      name: Revision
      type: string
    - jsonPath: .spec.check
      name: Check
      type: string
    - jsonPath: .spec.result
      name: Result
      type: string
    - jsonPath: .spec.producer.user
      name: By
      type: string
    - jsonPath: .spec.producer.agent
      name: Agent
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          Evidence records one result for one revision of a lane. Only the controller creates it, except for
          the type External, and nobody can change it.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: |-
              Spec is the result. For the type External, admission requires the lane's UID, its current revision,
              an external check that is Running, and the result Passed or Failed; it refuses any for a Failed or
              Cancelled lane. It sets producer.user, sequence, the label lanekeeper.dev/lane and the owner. It
              redacts summary, replaces its control characters and cuts it to 4,096 bytes. It keeps fingerprint,
              or its digest if the scan finds something in it, clears the other fields, and keeps other labels and
              annotations.
            properties:
              brokenRules:
                description: BrokenRules names the first 16 rules of policy that the
                  revision breaks.
                items:
                  maxLength: 320
                  type: string
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              check:
                description: |-
                  Check is the requirement's name: "policy", the name of a check, or a built-in name with a slash,
                  such as "scan/security", "review/MEMBER" or "signoff/ROLE".
                maxLength: 64
                minLength: 1
                type: string
              choices:
                description: Choices say which checks this revision must pass, and
                  which were skipped.
                items:
                  description: Choice says whether a check applies to a revision.
                  properties:
                    applies:
                      description: Applies is false for a check that was skipped.
                      type: boolean
                    check:
                      description: Check is the check's name.
                      maxLength: 64
                      type: string
                    why:
                      description: Why explains why the check applies or was skipped.
                      maxLength: 512
                      type: string
                  required:
                  - applies
                  - check
                  - why
                  type: object
                maxItems: 40
                type: array
                x-kubernetes-list-type: atomic
              coverage:
                description: Coverage is what the check's report measured.
                properties:
                  covered:
                    description: Covered counts the lines or statements that the tests
                      ran.
                    format: int64
                    type: integer
                  total:
                    description: Total counts the lines or statements that were measured.
                    format: int64
                    type: integer
                required:
                - covered
                - total
                type: object
              fingerprint:
                description: Fingerprint is the same for two runs that failed in the
                  same way.
                maxLength: 64
                type: string
              inputs:
                description: Inputs identifies what the result depends on.
                properties:
                  definition:
                    description: 'Definition is a digest of what the contracts specify:
                      command, setup, image and rules.'
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  digest:
                    description: Digest is computed from the definition and the input
                      files.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  images:
                    description: |-
                      Images is a digest of the resolved images of the check, of setup, of the check's services and of the
                      checks that it needs.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  version:
                    description: Version of the algorithm that computes the digests.
                    format: int32
                    type: integer
                required:
                - version
                type: object
              lane:
                description: Lane that was judged.
                properties:
                  name:
                    description: Name of the lane.
                    maxLength: 63
                    type: string
                  uid:
                    description: UID of the lane.
                    maxLength: 36
                    type: string
                required:
                - name
                - uid
                type: object
              log:
                description: Log is the full output.
                properties:
                  digest:
                    description: Digest lets a reader verify the blob.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  name:
                    description: Name locates the blob among the lane's artifacts.
                    maxLength: 128
                    type: string
                required:
                - digest
                - name
                type: object
              moved:
                description: |-
                  Moved lists the first 32 ways in which the revision alters its tests or what its checks run. Any of them
                  needs a sign-off by safeguards.reviewer.
                items:
                  description: Moved is one way in which a change alters what it is
                    held to. It is no failure, but a person must see it.
                  properties:
                    file:
                      description: File that it is in, if that is known.
                      maxLength: 256
                      type: string
                    safeguard:
                      description: Safeguard is the one that noticed it.
                      maxLength: 32
                      type: string
                    test:
                      description: Test that it is about, if it is about one.
                      maxLength: 256
                      type: string
                    what:
                      description: What happened, as a clause that follows the test's
                        name or else the file's.
                      maxLength: 256
                      type: string
                  required:
                  - safeguard
                  - what
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              movedSince:
                description: MovedSince counts the lane's decisions from before moved
                  was known. A sign-off among them does not answer it.
                format: int32
                type: integer
              producer:
                description: Producer is the pod or the person that gave the result.
                properties:
                  agent:
                    description: Agent names the contract's agent, if the result is
                      an agent's judgement and not a person's.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  image:
                    description: Image that it ran in, as the kubelet resolved it.
                    maxLength: 1024
                    type: string
                  pod:
                    description: Pod that produced the result.
                    maxLength: 63
                    type: string
                  user:
                    description: User who decided, as the API server authenticated
                      them, or as forge.users names them.
                    maxLength: 1024
                    type: string
                type: object
              result:
                description: |-
                  Result is Passed, Failed, Error if the run ended without a result, or Bypassed if a person waived
                  the check.
                enum:
                - Passed
                - Failed
                - Error
                - Bypassed
                type: string
              reusedFrom:
                description: ReusedFrom names earlier Evidence with the same inputs,
                  whose result this repeats.
                maxLength: 253
                type: string
              reviews:
                description: Reviews are the sign-offs that policy asks of this revision.
                items:
                  description: Review is a sign-off that a revision needs.
                  properties:
                    role:
                      description: Role that must sign off.
                      maxLength: 40
                      type: string
                    why:
                      description: Why explains why the sign-off is needed.
                      maxLength: 512
                      type: string
                  required:
                  - role
                  - why
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              revision:
                description: Revision that was judged.
                maxLength: 32
                pattern: ^[0-9a-f]{32}$
                type: string
              safeToPush:
                description: |-
                  SafeToPush is set on the Evidence of policy if the change alters neither the configuration of CI nor
                  what a check runs. Any other is pushed only once it is signed off, because a push runs the host's CI.
                type: boolean
              sequence:
                description: Sequence orders a lane's Evidence. The highest for a
                  requirement is the newest.
                format: int32
                type: integer
              summary:
                description: Summary describes the result briefly.
                maxLength: 4096
                type: string
              tests:
                description: Tests lists the tests that the check ran, for a trial
                  to compare with.
                properties:
                  digest:
                    description: Digest lets a reader verify the blob.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  name:
                    description: Name locates the blob among the lane's artifacts.
                    maxLength: 128
                    type: string
                required:
                - digest
                - name
                type: object
              trials:
                description: Trials names the further requirements that this result
                  calls for, such as test/base-tests.
                items:
                  maxLength: 64
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              type:
                description: Type is the kind of thing that was judged.
                enum:
                - Policy
                - Plan
                - Check
                - Coverage
                - Report
                - Review
                - SignOff
                - External
                type: string
              warnings:
                description: Warnings are what the contract's owner should know, such
                  as a rule that matches no file.
                items:
                  maxLength: 512
                  type: string
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
            required:
            - check
            - lane
            - result
            - revision
            - type
            type: object
            x-kubernetes-validations:
            - message: Evidence is immutable
              rule: self == oldSelf
        required:
        - spec
        type: object
    selectableFields:
    - jsonPath: .spec.lane.uid
    - jsonPath: .spec.revision
    served: true
    storage: true
    subresources: {}
