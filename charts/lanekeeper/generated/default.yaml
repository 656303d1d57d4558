# Generated from config/ by make generate. Do not edit.
apiVersion: v1
kind: Namespace
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
  name: lanekeeper-system
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: agentlanes.lanekeeper.dev
spec:
  group: lanekeeper.dev
  names:
    categories:
    - lanekeeper
    kind: AgentLane
    listKind: AgentLaneList
    plural: agentlanes
    shortNames:
    - lane
    - lanes
    singular: agentlane
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.phase
      name: Phase
      type: string
    - jsonPath: .status.revision
      name: Revision
      type: string
    - jsonPath: .status.evidence
      name: Evidence
      type: string
    - jsonPath: .status.attempts
      name: Attempts
      type: integer
    - jsonPath: .status.waitingFor
      name: Waiting for
      type: string
    - jsonPath: .status.branch
      name: Branch
      priority: 1
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          AgentLane asks an agent for one change to one repository. It advances only
          when Evidence for its current revision has passed.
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
              Spec is the request. Once the lane has started, changing anything but
              suspend needs the verb amend, and voids sign-offs.
            properties:
              acceptance:
                description: |-
                  Acceptance lists what must be true of the result. It guides the agent; the
                  contract's checks are what is enforced.
                items:
                  maxLength: 1024
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              agent:
                description: Agent names one of the contract's agents. The default
                  is its first.
                maxLength: 40
                type: string
              askedBy:
                description: |-
                  AskedBy are the people on a forge who asked for this lane or wrote its issue.
                  None of them can sign it off, so nobody can while one of them has no user.
                items:
                  description: Asker is a person with an account on a forge.
                  properties:
                    login:
                      description: Login is their name on the forge.
                      maxLength: 255
                      minLength: 1
                      type: string
                    user:
                      description: User is their name in the cluster, if that is known.
                      maxLength: 253
                      type: string
                  required:
                  - login
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              brief:
                description: Brief tells the agent what to do. Its first line is the
                  commit's subject.
                maxLength: 16384
                pattern: ^[^\x00]*$
                type: string
                x-kubernetes-validations:
                - message: say what the agent should do
                  rule: self.trim() != ''
              context:
                description: Context adds to what the agent is told, or overrides
                  a part of it.
                properties:
                  documents:
                    description: Documents are attached to the brief.
                    items:
                      description: Document is some text, or a file of the base commit.
                      properties:
                        name:
                          description: Name is its heading in the prompt. The default
                            is its path.
                          maxLength: 128
                          type: string
                        path:
                          description: Path of the document in the repository.
                          maxLength: 512
                          type: string
                        text:
                          description: Text of the document.
                          maxLength: 16384
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: a document needs either text or path
                        rule: has(self.text) != has(self.path)
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  issue:
                    description: Issue that the lane is for.
                    minProperties: 1
                    properties:
                      text:
                        description: Text is its title and description.
                        maxLength: 16384
                        type: string
                      url:
                        description: URL of the issue. Without text, that is fetched
                          from the repository's forge.
                        maxLength: 512
                        type: string
                    type: object
                  overrides:
                    description: Overrides replace advisory dimensions, for this lane
                      alone. Policy has none.
                    properties:
                      memory:
                        description: Memory replaces what would be recalled, in the
                          prompt and by the tool.
                        maxLength: 16384
                        type: string
                      product:
                        description: Product replaces the issue and the documents.
                          The brief and acceptance criteria stay.
                        maxLength: 16384
                        type: string
                      style:
                        description: Style replaces the style guide and the linters'
                          settings.
                        maxLength: 16384
                        type: string
                      system:
                        description: System replaces the slice of the repository.
                        maxLength: 16384
                        type: string
                    type: object
                type: object
              dependencies:
                description: |-
                  Dependencies are the packages that the change means to add, so that a
                  forbidden one is refused before any pod starts.
                items:
                  description: |-
                    Package names a dependency in any ecosystem, or in one with a prefix, as in
                    "npm:request".
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              dependsOn:
                description: |-
                  DependsOn names lanes in this workspace that must succeed first. This one
                  starts from what they published.
                items:
                  maxLength: 63
                  type: string
                maxItems: 8
                type: array
                x-kubernetes-list-type: atomic
              fixes:
                description: Fixes names the checks that are broken on the base and
                  that this lane is to repair.
                items:
                  description: Name refers to a check, a scenario or a role.
                  maxLength: 40
                  pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  type: string
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              head:
                description: |-
                  Head is an existing branch to start from. Its whole difference from ref is
                  judged. A lane with a head and no brief only verifies.
                maxLength: 255
                pattern: ^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$
                type: string
              ifUnchanged:
                description: |-
                  IfUnchanged says how the lane goes on when the agent finishes and has changed
                  nothing. Fail, the default, counts that as a failed attempt. Succeed ends the
                  lane with no branch.
                enum:
                - Fail
                - Succeed
                type: string
              mode:
                description: Mode says what becomes of the work. The default is Change.
                enum:
                - Change
                - ReadOnly
                - Scratch
                - VerifyOnly
                type: string
              probe:
                description: |-
                  Probe makes this a trial of the installation and the contract, as kubectl
                  lane doctor runs one. It runs no agent and no check, stays Pending, and
                  reports in the condition Probed.
                type: boolean
              ref:
                description: |-
                  Ref is the branch, tag or full commit ID to start from. It is pinned when
                  the lane starts. The default is the remote's HEAD.
                maxLength: 255
                pattern: ^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$
                type: string
              repository:
                description: Repository to change. It may be left out if the workspace
                  has only one.
                maxLength: 512
                type: string
              requestedFor:
                description: |-
                  RequestedFor is the user on whose behalf automation made this lane. Like
                  its creator, they cannot sign it off.
                maxLength: 253
                type: string
              scenario:
                description: Scenario is a first guess at the kind of change. It exempts
                  from nothing.
                maxLength: 40
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              scope:
                description: Scope is what the agent may change. The default is everything
                  that policy allows.
                items:
                  description: |-
                    Glob is a pattern for paths from the repository's root, in which * stays
                    within one directory and ** crosses any number of them. A pattern that
                    matches a directory covers everything below it.
                  maxLength: 512
                  minLength: 1
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              suspend:
                description: |-
                  Suspend keeps the lane from starting its next pod. A new lane still builds its
                  context bundle, so that its author can read it first.
                type: boolean
            type: object
            x-kubernetes-validations:
            - fieldPath: .probe
              message: probe cannot change
              rule: (has(self.probe) && self.probe) == (has(oldSelf.probe) && oldSelf.probe)
            - fieldPath: .brief
              message: say what the agent should do
              rule: has(self.brief) || has(self.head)
            - fieldPath: .head
              message: name the branch to verify
              rule: '!has(self.mode) || self.mode != ''VerifyOnly'' || has(self.head)'
            - fieldPath: .dependsOn
              message: a lane starts either from a branch or from its dependencies
              rule: '!has(self.head) || !has(self.dependsOn)'
          status:
            default:
              observedGeneration: -1
            description: |-
              Status is where the lane stands. Its observedGeneration is -1 until the controller
              has seen the lane, because GitOps tools take an object with no status for healthy.
            properties:
              account:
                description: Account holds the agent's latest report and commit message.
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
              afterward:
                description: Afterward says what a lane that has ended still does,
                  or what came of that.
                enum:
                - Verifying
                - Blocked
                - Verified
                - NotVerified
                - Retracting
                - StatusLeft
                type: string
              artifacts:
                description: Artifacts is where readers of this lane reach its logs
                  and diffs.
                properties:
                  namespace:
                    description: Namespace of the gateway's Service.
                    maxLength: 63
                    type: string
                required:
                - namespace
                type: object
              attempts:
                description: Attempts counts the agent's attempts, including one under
                  way.
                format: int32
                type: integer
              baseCommit:
                description: BaseCommit is the commit that the change builds on.
                maxLength: 64
                type: string
              baseParents:
                description: BaseParents are the commits that baseCommit merges, if
                  the lane made it from several dependencies.
                items:
                  maxLength: 64
                  type: string
                maxItems: 9
                type: array
                x-kubernetes-list-type: atomic
              baselines:
                description: Baselines are the results of checks on the base commit.
                items:
                  description: Baseline is what a check gives on the base commit.
                  properties:
                    check:
                      description: Check is its name.
                      maxLength: 40
                      type: string
                    coverage:
                      description: Coverage is what its report measured.
                      properties:
                        covered:
                          description: Covered are those that the tests ran.
                          format: int64
                          type: integer
                        total:
                          description: Total are all that were measured.
                          format: int64
                          type: integer
                      required:
                      - covered
                      - total
                      type: object
                    definition:
                      description: Definition is the check's at the time.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    fingerprint:
                      description: Fingerprint is that of its failure.
                      maxLength: 64
                      type: string
                    images:
                      description: Images covers what the names of its images resolved
                        to, as in Evidence.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    passed:
                      description: Passed says whether it did.
                      type: boolean
                    sequence:
                      description: Sequence is that of the run, if it was this lane's
                        own.
                      format: int32
                      type: integer
                  required:
                  - check
                  - definition
                  - passed
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              bookkeeping:
                description: Bookkeeping is private to the controller, and may change
                  in any release. Do not read it.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              branch:
                description: Branch is where the change was published.
                maxLength: 255
                type: string
              change:
                description: Change is the revision as a git bundle on top of baseCommit.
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
              commit:
                description: Commit is the published commit.
                maxLength: 64
                type: string
              commitStatus:
                description: CommitStatus is what the forge was last told. It is unset
                  while that is being changed.
                properties:
                  commit:
                    description: Commit that it is set on.
                    maxLength: 64
                    type: string
                  description:
                    description: Description gives the reason.
                    maxLength: 140
                    type: string
                  state:
                    description: State is the verdict.
                    enum:
                    - Pending
                    - Success
                    - Failure
                    - Withheld
                    type: string
                required:
                - commit
                - description
                - state
                type: object
              committee:
                description: Committee holds the newest run of each member that has
                  been asked.
                items:
                  description: Seat is what a lane remembers of one member.
                  properties:
                    definition:
                      description: Definition covers what that run was asked, and
                        who was asked.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    errors:
                      description: Errors counts its runs in a row that gave no answer.
                      format: int32
                      type: integer
                    member:
                      description: Member is its name.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    sequence:
                      description: Sequence is the number of its newest run. Only
                        that run's Evidence counts.
                      format: int32
                      type: integer
                  required:
                  - definition
                  - member
                  - sequence
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-type: atomic
              conditions:
                description: Conditions are Succeeded, Verified, Ready, Reconciling
                  and Stalled.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              context:
                description: Context tells what the agent was given.
                properties:
                  bundle:
                    description: Bundle is the signed context bundle. Its digest identifies
                      it.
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
                  cited:
                    description: Cited are those of them that the agent said it used.
                    items:
                      maxLength: 64
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  definition:
                    description: |-
                      Definition is a digest of what the bundle was built from. If that changes,
                      it is built again before the agent next runs.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  notes:
                    description: Notes name the sources that were missing or malformed.
                    items:
                      maxLength: 256
                      type: string
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  remembered:
                    description: Remembered is set once the closed lane has been written
                      to memory.
                    type: boolean
                  retrieved:
                    description: Retrieved are the IDs of the memories that reached
                      the agent, by prompt or tool.
                    items:
                      maxLength: 64
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  used:
                    description: Used are the IDs of the team's directives and records
                      that the agent opened.
                    items:
                      maxLength: 128
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              contracts:
                description: |-
                  Contracts have applied to this lane, each as NAMESPACE/NAME. The lane blocks
                  if one of them disappears.
                items:
                  maxLength: 317
                  type: string
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              denials:
                description: Denials counts the agent's tool calls that policy refused,
                  by rule.
                properties:
                  items:
                    description: Items names the first 16.
                    items:
                      description: Tallied is one thing that was counted.
                      properties:
                        count:
                          description: Count is how often it was met.
                          format: int64
                          type: integer
                        name:
                          description: Name of the rule, or the destination as HOST:PORT.
                          maxLength: 320
                          type: string
                      required:
                      - count
                      - name
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  total:
                    description: Total counts them all.
                    format: int64
                    type: integer
                type: object
              diagnosis:
                description: Diagnosis is the agent's explanation of why its attempts
                  get nowhere.
                maxLength: 4096
                type: string
              diff:
                description: Diff is the revision as a patch against baseCommit.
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
              egressRefusals:
                description: EgressRefusals counts the connections that the gateway
                  refused, by destination.
                properties:
                  items:
                    description: Items names the first 16.
                    items:
                      description: Tallied is one thing that was counted.
                      properties:
                        count:
                          description: Count is how often it was met.
                          format: int64
                          type: integer
                        name:
                          description: Name of the rule, or the destination as HOST:PORT.
                          maxLength: 320
                          type: string
                      required:
                      - count
                      - name
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  total:
                    description: Total counts them all.
                    format: int64
                    type: integer
                type: object
              evidence:
                description: Evidence counts the requirements that are met, of those
                  that apply, as in "2/4".
                maxLength: 16
                type: string
              headCommit:
                description: HeadCommit is where spec.head stood when the lane started.
                maxLength: 64
                type: string
              history:
                description: History holds the latest runs that ended, oldest first.
                items:
                  description: Run is one pod of a lane.
                  properties:
                    activity:
                      description: Activity is what the run has added to the lane's
                        so far. It is dropped when the run ends.
                      properties:
                        denials:
                          description: Denials counts the agent's tool calls that
                            policy refused, by rule.
                          properties:
                            items:
                              description: Items names the first 16.
                              items:
                                description: Tallied is one thing that was counted.
                                properties:
                                  count:
                                    description: Count is how often it was met.
                                    format: int64
                                    type: integer
                                  name:
                                    description: Name of the rule, or the destination
                                      as HOST:PORT.
                                    maxLength: 320
                                    type: string
                                required:
                                - count
                                - name
                                type: object
                              maxItems: 16
                              type: array
                              x-kubernetes-list-type: atomic
                            total:
                              description: Total counts them all.
                              format: int64
                              type: integer
                          type: object
                        egressRefusals:
                          description: EgressRefusals counts the connections that
                            the gateway refused, by destination.
                          properties:
                            items:
                              description: Items names the first 16.
                              items:
                                description: Tallied is one thing that was counted.
                                properties:
                                  count:
                                    description: Count is how often it was met.
                                    format: int64
                                    type: integer
                                  name:
                                    description: Name of the rule, or the destination
                                      as HOST:PORT.
                                    maxLength: 320
                                    type: string
                                required:
                                - count
                                - name
                                type: object
                              maxItems: 16
                              type: array
                              x-kubernetes-list-type: atomic
                            total:
                              description: Total counts them all.
                              format: int64
                              type: integer
                          type: object
                        usage:
                          description: Usage is what was spent.
                          properties:
                            cachedTokens:
                              description: CachedTokens are the input tokens that
                                were read from the provider's cache.
                              format: int64
                              type: integer
                            cost:
                              description: Cost of the tokens, where the contract
                                gives prices.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            inputTokens:
                              description: InputTokens includes cachedTokens.
                              format: int64
                              type: integer
                            outputTokens:
                              description: OutputTokens are those that the model generated.
                              format: int64
                              type: integer
                            requests:
                              description: Requests counts the calls that the model
                                answered.
                              format: int64
                              type: integer
                            seconds:
                              description: Seconds is the running time of the pods
                                of the agent and the checks.
                              format: int64
                              type: integer
                          type: object
                      type: object
                    attempt:
                      description: Attempt is the attempt that the run belongs to.
                      format: int32
                      type: integer
                    baseCommit:
                      description: BaseCommit is that of the revision, if this run
                        made it.
                      maxLength: 64
                      type: string
                    check:
                      description: Check that a baseline run is for.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    definition:
                      description: Definition is a digest of the request that a plan
                        is made for.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    diff:
                      description: Diff is the revision as a patch against baseCommit,
                        if this run made it.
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
                    endTime:
                      description: EndTime is when its outcome was recorded.
                      format: date-time
                      type: string
                    images:
                      description: Images are those that its pod ran, if the pod was
                        still there when the run ended.
                      items:
                        description: ResolvedImage is an image that a pod ran.
                        properties:
                          digest:
                            description: Digest is what the kubelet resolved it to.
                            maxLength: 135
                            type: string
                          name:
                            description: Name is how the pod asked for it, without
                              any digest.
                            maxLength: 255
                            type: string
                        required:
                        - digest
                        - name
                        type: object
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    log:
                      description: Log is the agent's transcript.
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
                    member:
                      description: Member of the committee that a review run is for.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    message:
                      description: Message tells the outcome in a sentence.
                      maxLength: 1024
                      type: string
                    outcome:
                      description: Outcome is how it ended.
                      enum:
                      - Completed
                      - Failed
                      - Interrupted
                      - Died
                      - Error
                      type: string
                    pod:
                      description: Pod is the pod's name.
                      maxLength: 63
                      type: string
                    podUID:
                      description: PodUID is set once the pod has been seen, so that
                        it is never created twice.
                      maxLength: 36
                      type: string
                    prompt:
                      description: Prompt is all that the agent was told at its start.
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
                    question:
                      description: Question is what the agent stopped to ask.
                      maxLength: 1024
                      type: string
                    reason:
                      description: Reason is CheckFailed for a run that found a failure.
                      maxLength: 64
                      type: string
                    report:
                      description: Report is the agent's own account of its work.
                        Nothing rests on it.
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
                    revision:
                      description: Revision is the one that the run made or judged.
                      maxLength: 32
                      type: string
                    sequence:
                      description: Sequence was reserved for the run before its pod
                        was created.
                      format: int32
                      type: integer
                    startTime:
                      description: StartTime is when the run was reserved.
                      format: date-time
                      type: string
                    step:
                      description: Step is the pod's job.
                      enum:
                      - prepare
                      - plan
                      - agent
                      - diagnose
                      - baseline
                      - verify
                      - review
                      - publish
                      - status
                      - probe
                      type: string
                  required:
                  - pod
                  - sequence
                  - startTime
                  - step
                  type: object
                maxItems: 40
                type: array
                x-kubernetes-list-type: atomic
              inventory:
                description: Inventory is what the lane's audit record must hold.
                properties:
                  contracts:
                    description: Contracts are the versions of contracts that have
                      applied, oldest first.
                    items:
                      description: ContractVersion names one text of a contract.
                      properties:
                        generation:
                          description: Generation of the contract.
                          format: int64
                          type: integer
                        name:
                          description: Name is NAMESPACE/NAME.
                          maxLength: 317
                          type: string
                        uid:
                          description: UID of the contract.
                          maxLength: 36
                          type: string
                      required:
                      - generation
                      - name
                      - uid
                      type: object
                    maxItems: 384
                    type: array
                    x-kubernetes-list-type: atomic
                  evidence:
                    description: Evidence counts the Evidence that the lane has had.
                    format: int32
                    type: integer
                  overflowed:
                    description: Overflowed is set if more versions applied than contracts
                      can list.
                    type: boolean
                type: object
              observedDecisions:
                description: ObservedDecisions counts the ledger's entries that this
                  status takes into account.
                format: int32
                type: integer
              observedGeneration:
                description: ObservedGeneration is the generation that this status
                  describes.
                format: int64
                type: integer
              obstacle:
                description: Obstacle is what a run met that only a person can remove.
                maxLength: 1024
                type: string
              phase:
                description: Phase is the stage that the lane has reached.
                enum:
                - Pending
                - Planning
                - Acting
                - Verifying
                - Reviewing
                - Publishing
                - Blocked
                - Succeeded
                - Failed
                - Cancelled
                type: string
              phaseSince:
                description: PhaseSince is when the lane entered its phase.
                format: date-time
                type: string
              plan:
                description: Plan is the agent's latest valid plan.
                properties:
                  acceptance:
                    description: Acceptance criteria, beside the lane's own.
                    items:
                      maxLength: 1024
                      type: string
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
                  evidence:
                    description: 'Evidence that the change needs: names of checks,
                      and "signoff/ROLE".'
                    items:
                      maxLength: 64
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  risk:
                    description: Risk in the agent's judgement.
                    enum:
                    - Low
                    - Medium
                    - High
                    type: string
                  scenario:
                    description: Scenario that the agent takes the change to be. It
                      applies beside the declared one.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  scope:
                    description: Scope that the agent expects to change. The lane's
                      own scope is what is enforced.
                    items:
                      description: |-
                        Glob is a pattern for paths from the repository's root, in which * stays
                        within one directory and ** crosses any number of them. A pattern that
                        matches a directory covers everything below it.
                      maxLength: 512
                      minLength: 1
                      type: string
                    maxItems: 64
                    type: array
                    x-kubernetes-list-type: atomic
                  summary:
                    description: Summary of the approach.
                    maxLength: 4096
                    type: string
                required:
                - risk
                - scenario
                - summary
                type: object
              pullRequest:
                description: PullRequest is the one that proposes the published branch.
                properties:
                  number:
                    description: Number is the one that the forge shows.
                    format: int64
                    type: integer
                  url:
                    description: URL of its page.
                    maxLength: 1024
                    type: string
                required:
                - number
                - url
                type: object
              question:
                description: Question is what the agent has stopped to ask.
                maxLength: 1024
                type: string
              queue:
                description: Queue is the lane's place under its contract's pace.
                properties:
                  costOnDay:
                    description: CostOnDay is what it spent then.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  day:
                    description: Day is the last date, in UTC, on which the lane spent
                      anything.
                    maxLength: 10
                    type: string
                  grant:
                    description: Grant is the part of pace.dailyCost that is set aside
                      for each run under way.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  slot:
                    description: Slot says whether the lane runs pods, or waits to.
                    enum:
                    - Queued
                    - AwaitingFunds
                    - Active
                    type: string
                  ticket:
                    description: |-
                      Ticket is the lane's resourceVersion when the controller first saw it. It
                      orders lanes that were created in the same second.
                    maxLength: 64
                    type: string
                type: object
              record:
                description: Record tells of the audit record, once the lane has ended.
                properties:
                  decisions:
                    description: Decisions counts the ledger's entries in it. A later
                      decision leads to another record.
                    format: int32
                    type: integer
                  digest:
                    description: Digest is that of the newest record.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  problem:
                    description: Problem says why a record that is due has not been
                      stored yet.
                    maxLength: 1024
                    type: string
                  time:
                    description: Time is when it was sealed.
                    format: date-time
                    type: string
                type: object
              renewal:
                description: Renewal is what had been spent when a retry last renewed
                  the budget.
                properties:
                  attempts:
                    description: Attempts that had ended by then.
                    format: int32
                    type: integer
                  usage:
                    description: Usage until then.
                    properties:
                      cachedTokens:
                        description: CachedTokens are the input tokens that were read
                          from the provider's cache.
                        format: int64
                        type: integer
                      cost:
                        description: Cost of the tokens, where the contract gives
                          prices.
                        maxLength: 16
                        pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                        type: string
                      inputTokens:
                        description: InputTokens includes cachedTokens.
                        format: int64
                        type: integer
                      outputTokens:
                        description: OutputTokens are those that the model generated.
                        format: int64
                        type: integer
                      requests:
                        description: Requests counts the calls that the model answered.
                        format: int64
                        type: integer
                      seconds:
                        description: Seconds is the running time of the pods of the
                          agent and the checks.
                        format: int64
                        type: integer
                    type: object
                type: object
              repository:
                description: Repository is the address of the repository, as the contract
                  spells it.
                maxLength: 512
                type: string
              requirements:
                description: Requirements are what the current revision must prove,
                  in order.
                items:
                  description: Requirement is one thing that a revision must prove.
                  properties:
                    evidence:
                      description: |-
                        Evidence names the object that the state rests on. For an external check
                        that is Running, it is the name that its Evidence must take.
                      maxLength: 253
                      type: string
                    name:
                      description: Name is "policy", the name of a check, or "signoff/ROLE".
                      maxLength: 64
                      type: string
                    sequence:
                      description: |-
                        Sequence is the number of the newest run that was to judge it. Only that
                        run's Evidence counts.
                      format: int32
                      type: integer
                    since:
                      description: Since is when an external check was asked for.
                      format: date-time
                      type: string
                    state:
                      description: State is where it stands.
                      enum:
                      - Pending
                      - Running
                      - Passed
                      - Failed
                      - Error
                      - Stale
                      - Bypassed
                      - Skipped
                      type: string
                    type:
                      description: Type of the Evidence that meets it.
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
                    why:
                      description: Why it applies, or why it does not.
                      maxLength: 512
                      type: string
                  required:
                  - name
                  - state
                  - type
                  - why
                  type: object
                maxItems: 340
                type: array
                x-kubernetes-list-type: atomic
              retry:
                description: |-
                  Retry says what lanekeeper.dev/retry would do for a Blocked lane. It is unset
                  where a retry cannot help.
                enum:
                - Resumes
                - Renews
                - Refused
                type: string
              reviews:
                description: Reviews are the committee's pods that are under way.
                  There is then no Run.
                items:
                  description: Run is one pod of a lane.
                  properties:
                    activity:
                      description: Activity is what the run has added to the lane's
                        so far. It is dropped when the run ends.
                      properties:
                        denials:
                          description: Denials counts the agent's tool calls that
                            policy refused, by rule.
                          properties:
                            items:
                              description: Items names the first 16.
                              items:
                                description: Tallied is one thing that was counted.
                                properties:
                                  count:
                                    description: Count is how often it was met.
                                    format: int64
                                    type: integer
                                  name:
                                    description: Name of the rule, or the destination
                                      as HOST:PORT.
                                    maxLength: 320
                                    type: string
                                required:
                                - count
                                - name
                                type: object
                              maxItems: 16
                              type: array
                              x-kubernetes-list-type: atomic
                            total:
                              description: Total counts them all.
                              format: int64
                              type: integer
                          type: object
                        egressRefusals:
                          description: EgressRefusals counts the connections that
                            the gateway refused, by destination.
                          properties:
                            items:
                              description: Items names the first 16.
                              items:
                                description: Tallied is one thing that was counted.
                                properties:
                                  count:
                                    description: Count is how often it was met.
                                    format: int64
                                    type: integer
                                  name:
                                    description: Name of the rule, or the destination
                                      as HOST:PORT.
                                    maxLength: 320
                                    type: string
                                required:
                                - count
                                - name
                                type: object
                              maxItems: 16
                              type: array
                              x-kubernetes-list-type: atomic
                            total:
                              description: Total counts them all.
                              format: int64
                              type: integer
                          type: object
                        usage:
                          description: Usage is what was spent.
                          properties:
                            cachedTokens:
                              description: CachedTokens are the input tokens that
                                were read from the provider's cache.
                              format: int64
                              type: integer
                            cost:
                              description: Cost of the tokens, where the contract
                                gives prices.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            inputTokens:
                              description: InputTokens includes cachedTokens.
                              format: int64
                              type: integer
                            outputTokens:
                              description: OutputTokens are those that the model generated.
                              format: int64
                              type: integer
                            requests:
                              description: Requests counts the calls that the model
                                answered.
                              format: int64
                              type: integer
                            seconds:
                              description: Seconds is the running time of the pods
                                of the agent and the checks.
                              format: int64
                              type: integer
                          type: object
                      type: object
                    attempt:
                      description: Attempt is the attempt that the run belongs to.
                      format: int32
                      type: integer
                    baseCommit:
                      description: BaseCommit is that of the revision, if this run
                        made it.
                      maxLength: 64
                      type: string
                    check:
                      description: Check that a baseline run is for.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    definition:
                      description: Definition is a digest of the request that a plan
                        is made for.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    diff:
                      description: Diff is the revision as a patch against baseCommit,
                        if this run made it.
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
                    endTime:
                      description: EndTime is when its outcome was recorded.
                      format: date-time
                      type: string
                    images:
                      description: Images are those that its pod ran, if the pod was
                        still there when the run ended.
                      items:
                        description: ResolvedImage is an image that a pod ran.
                        properties:
                          digest:
                            description: Digest is what the kubelet resolved it to.
                            maxLength: 135
                            type: string
                          name:
                            description: Name is how the pod asked for it, without
                              any digest.
                            maxLength: 255
                            type: string
                        required:
                        - digest
                        - name
                        type: object
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    log:
                      description: Log is the agent's transcript.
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
                    member:
                      description: Member of the committee that a review run is for.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    message:
                      description: Message tells the outcome in a sentence.
                      maxLength: 1024
                      type: string
                    outcome:
                      description: Outcome is how it ended.
                      enum:
                      - Completed
                      - Failed
                      - Interrupted
                      - Died
                      - Error
                      type: string
                    pod:
                      description: Pod is the pod's name.
                      maxLength: 63
                      type: string
                    podUID:
                      description: PodUID is set once the pod has been seen, so that
                        it is never created twice.
                      maxLength: 36
                      type: string
                    prompt:
                      description: Prompt is all that the agent was told at its start.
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
                    question:
                      description: Question is what the agent stopped to ask.
                      maxLength: 1024
                      type: string
                    reason:
                      description: Reason is CheckFailed for a run that found a failure.
                      maxLength: 64
                      type: string
                    report:
                      description: Report is the agent's own account of its work.
                        Nothing rests on it.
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
                    revision:
                      description: Revision is the one that the run made or judged.
                      maxLength: 32
                      type: string
                    sequence:
                      description: Sequence was reserved for the run before its pod
                        was created.
                      format: int32
                      type: integer
                    startTime:
                      description: StartTime is when the run was reserved.
                      format: date-time
                      type: string
                    step:
                      description: Step is the pod's job.
                      enum:
                      - prepare
                      - plan
                      - agent
                      - diagnose
                      - baseline
                      - verify
                      - review
                      - publish
                      - status
                      - probe
                      type: string
                  required:
                  - pod
                  - sequence
                  - startTime
                  - step
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-type: atomic
              revision:
                description: |-
                  Revision identifies the work so far. It is derived from baseCommit and tree,
                  or, in Planning, from baseCommit and the plan.
                maxLength: 32
                type: string
              run:
                description: Run is the pod that is under way.
                properties:
                  activity:
                    description: Activity is what the run has added to the lane's
                      so far. It is dropped when the run ends.
                    properties:
                      denials:
                        description: Denials counts the agent's tool calls that policy
                          refused, by rule.
                        properties:
                          items:
                            description: Items names the first 16.
                            items:
                              description: Tallied is one thing that was counted.
                              properties:
                                count:
                                  description: Count is how often it was met.
                                  format: int64
                                  type: integer
                                name:
                                  description: Name of the rule, or the destination
                                    as HOST:PORT.
                                  maxLength: 320
                                  type: string
                              required:
                              - count
                              - name
                              type: object
                            maxItems: 16
                            type: array
                            x-kubernetes-list-type: atomic
                          total:
                            description: Total counts them all.
                            format: int64
                            type: integer
                        type: object
                      egressRefusals:
                        description: EgressRefusals counts the connections that the
                          gateway refused, by destination.
                        properties:
                          items:
                            description: Items names the first 16.
                            items:
                              description: Tallied is one thing that was counted.
                              properties:
                                count:
                                  description: Count is how often it was met.
                                  format: int64
                                  type: integer
                                name:
                                  description: Name of the rule, or the destination
                                    as HOST:PORT.
                                  maxLength: 320
                                  type: string
                              required:
                              - count
                              - name
                              type: object
                            maxItems: 16
                            type: array
                            x-kubernetes-list-type: atomic
                          total:
                            description: Total counts them all.
                            format: int64
                            type: integer
                        type: object
                      usage:
                        description: Usage is what was spent.
                        properties:
                          cachedTokens:
                            description: CachedTokens are the input tokens that were
                              read from the provider's cache.
                            format: int64
                            type: integer
                          cost:
                            description: Cost of the tokens, where the contract gives
                              prices.
                            maxLength: 16
                            pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                            type: string
                          inputTokens:
                            description: InputTokens includes cachedTokens.
                            format: int64
                            type: integer
                          outputTokens:
                            description: OutputTokens are those that the model generated.
                            format: int64
                            type: integer
                          requests:
                            description: Requests counts the calls that the model
                              answered.
                            format: int64
                            type: integer
                          seconds:
                            description: Seconds is the running time of the pods of
                              the agent and the checks.
                            format: int64
                            type: integer
                        type: object
                    type: object
                  attempt:
                    description: Attempt is the attempt that the run belongs to.
                    format: int32
                    type: integer
                  baseCommit:
                    description: BaseCommit is that of the revision, if this run made
                      it.
                    maxLength: 64
                    type: string
                  check:
                    description: Check that a baseline run is for.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  definition:
                    description: Definition is a digest of the request that a plan
                      is made for.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  diff:
                    description: Diff is the revision as a patch against baseCommit,
                      if this run made it.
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
                  endTime:
                    description: EndTime is when its outcome was recorded.
                    format: date-time
                    type: string
                  images:
                    description: Images are those that its pod ran, if the pod was
                      still there when the run ended.
                    items:
                      description: ResolvedImage is an image that a pod ran.
                      properties:
                        digest:
                          description: Digest is what the kubelet resolved it to.
                          maxLength: 135
                          type: string
                        name:
                          description: Name is how the pod asked for it, without any
                            digest.
                          maxLength: 255
                          type: string
                      required:
                      - digest
                      - name
                      type: object
                    maxItems: 32
                    type: array
                    x-kubernetes-list-type: atomic
                  log:
                    description: Log is the agent's transcript.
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
                  member:
                    description: Member of the committee that a review run is for.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  message:
                    description: Message tells the outcome in a sentence.
                    maxLength: 1024
                    type: string
                  outcome:
                    description: Outcome is how it ended.
                    enum:
                    - Completed
                    - Failed
                    - Interrupted
                    - Died
                    - Error
                    type: string
                  pod:
                    description: Pod is the pod's name.
                    maxLength: 63
                    type: string
                  podUID:
                    description: PodUID is set once the pod has been seen, so that
                      it is never created twice.
                    maxLength: 36
                    type: string
                  prompt:
                    description: Prompt is all that the agent was told at its start.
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
                  question:
                    description: Question is what the agent stopped to ask.
                    maxLength: 1024
                    type: string
                  reason:
                    description: Reason is CheckFailed for a run that found a failure.
                    maxLength: 64
                    type: string
                  report:
                    description: Report is the agent's own account of its work. Nothing
                      rests on it.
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
                  revision:
                    description: Revision is the one that the run made or judged.
                    maxLength: 32
                    type: string
                  sequence:
                    description: Sequence was reserved for the run before its pod
                      was created.
                    format: int32
                    type: integer
                  startTime:
                    description: StartTime is when the run was reserved.
                    format: date-time
                    type: string
                  step:
                    description: Step is the pod's job.
                    enum:
                    - prepare
                    - plan
                    - agent
                    - diagnose
                    - baseline
                    - verify
                    - review
                    - publish
                    - status
                    - probe
                    type: string
                required:
                - pod
                - sequence
                - startTime
                - step
                type: object
              sequence:
                description: Sequence is the last number that was given to a run or
                  a decision.
                format: int32
                type: integer
              tree:
                description: Tree is the git tree of the revision.
                maxLength: 64
                type: string
              usage:
                description: Usage is what was spent.
                properties:
                  cachedTokens:
                    description: CachedTokens are the input tokens that were read
                      from the provider's cache.
                    format: int64
                    type: integer
                  cost:
                    description: Cost of the tokens, where the contract gives prices.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  inputTokens:
                    description: InputTokens includes cachedTokens.
                    format: int64
                    type: integer
                  outputTokens:
                    description: OutputTokens are those that the model generated.
                    format: int64
                    type: integer
                  requests:
                    description: Requests counts the calls that the model answered.
                    format: int64
                    type: integer
                  seconds:
                    description: Seconds is the running time of the pods of the agent
                      and the checks.
                    format: int64
                    type: integer
                type: object
              waitSince:
                description: WaitSince is when the lane began to wait for its turn,
                  for funds or for a sign-off.
                format: date-time
                type: string
              waitingFor:
                description: WaitingFor says in a few words what must happen next.
                  The conditions say more.
                maxLength: 256
                type: string
              warnings:
                description: Warnings are those of the newest Evidence for policy.
                  They stop nothing.
                items:
                  maxLength: 512
                  type: string
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: 'a lane''s name becomes a label value and a branch name: use at
            most 63 characters, not ending in .lock'
          rule: size(self.metadata.name) <= 63 && !self.metadata.name.endsWith('.lock')
    selectableFields:
    - jsonPath: .status.phase
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: backpressurecontracts.lanekeeper.dev
spec:
  group: lanekeeper.dev
  names:
    categories:
    - lanekeeper
    kind: BackpressureContract
    listKind: BackpressureContractList
    plural: backpressurecontracts
    shortNames:
    - bpc
    - contract
    - contracts
    singular: backpressurecontract
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.repositories[0].url
      name: Repository
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Status
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          BackpressureContract says what agents may not do to some repositories, and
          what they must prove before their work is published. Everything that grants
          power is here, so whoever may write one administers the workspace.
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
            description: Spec holds the terms.
            properties:
              agents:
                description: |-
                  Agents that a lane may ask for. The first is the default. With none, lanes
                  can only verify.
                items:
                  description: Agent is a program that changes a checkout.
                  properties:
                    command:
                      description: |-
                        Command of a Custom agent starts in the checkout, with LANE_BRIEF,
                        LANE_ATTEMPT, LANE_PROMPT_FILE and LANE_REPORT_FILE in its environment. For
                        another harness it replaces the name of the CLI, and may add arguments.
                      items:
                        maxLength: 32768
                        type: string
                      maxItems: 128
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    env:
                      description: Env adds to the contract's, and wins where both
                        set a name.
                      items:
                        description: EnvVar is a variable of the environment.
                        properties:
                          name:
                            description: Name of the variable.
                            maxLength: 128
                            pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                            type: string
                          value:
                            description: Value is taken as it is.
                            maxLength: 4096
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    harness:
                      description: 'Harness is the kind of program: an agent CLI in
                        the image, or Custom to run command.'
                      enum:
                      - ClaudeCode
                      - Codex
                      - Cline
                      - Custom
                      type: string
                    image:
                      description: Image replaces the contract's image for this agent.
                      maxLength: 512
                      type: string
                    model:
                      description: Model is the one model that the agent may call.
                      properties:
                        api:
                          description: API follows from the harness, and must be set
                            for a Custom agent.
                          enum:
                          - Messages
                          - Responses
                          - Chat
                          type: string
                        baseURL:
                          description: |-
                            BaseURL is as the API's own SDK takes it. The default is
                            https://api.anthropic.com for Messages, and otherwise https://api.openai.com/v1.
                          maxLength: 512
                          type: string
                        credentials:
                          description: Credentials holds the API key. The agent never
                            sees it.
                          properties:
                            key:
                              description: Key within the Secret.
                              maxLength: 253
                              pattern: ^\.?[-_A-Za-z0-9][-._A-Za-z0-9]*$
                              type: string
                            name:
                              description: Name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        name:
                          description: Name is the model's ID, as its API knows it.
                          maxLength: 256
                          pattern: ^[A-Za-z0-9@][-A-Za-z0-9_.:/@+]*$
                          type: string
                        prices:
                          description: Prices turn tokens into cost.
                          properties:
                            cacheRead:
                              description: CacheRead defaults to input.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            cacheWrite:
                              description: CacheWrite defaults to input.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            input:
                              description: Input is the price of tokens that no cache
                                was involved in.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            output:
                              description: Output is the price of generated tokens.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                          required:
                          - input
                          - output
                          type: object
                      required:
                      - name
                      type: object
                    name:
                      description: Name is what a lane asks for in spec.agent.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    stopRefusals:
                      description: |-
                        StopRefusals is how often, in one attempt, the agent's "done" is refused
                        because policy or a check fails. The default is 3.
                      format: int32
                      maximum: 8
                      minimum: 0
                      type: integer
                  required:
                  - harness
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .command
                    message: a Custom agent needs a command
                    rule: self.harness != 'Custom' || has(self.command)
                  - fieldPath: .model
                    message: this harness needs a model
                    rule: self.harness == 'Custom' || has(self.model)
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              budget:
                description: Budget bounds what one lane may spend.
                properties:
                  attempts:
                    description: Attempts is how often the agent may run. The default
                      is 3.
                    format: int32
                    maximum: 50
                    minimum: 1
                    type: integer
                  cost:
                    description: Cost bounds what the model's tokens cost, at the
                      agent's prices.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  requests:
                    description: |-
                      Requests bounds the calls to the model. The default is 1000, because an
                      agent CLI can loop without end.
                    format: int64
                    minimum: 1
                    type: integer
                  retries:
                    description: |-
                      Retries is how often people may renew one lane's budget with
                      lanekeeper.dev/retry. The default is 3.
                    format: int32
                    maximum: 20
                    minimum: 0
                    type: integer
                  timeout:
                    description: |-
                      Timeout is the running time of the agent and the checks together. Waiting is
                      not counted. The default is 1h.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1s to 24h, such as 1h
                      rule: duration(self) >= duration('1s') && duration(self) <=
                        duration('24h')
                  tokens:
                    description: Tokens bounds the model's input and output tokens
                      together, cached or not.
                    format: int64
                    minimum: 1
                    type: integer
                type: object
              checkout:
                description: Checkout says how much history, and which submodules,
                  agents and checks get.
                properties:
                  depth:
                    description: |-
                      Depth is how many commits of history to take, the base included. The default
                      is all of it, or as much as fits if the history is very large.
                    format: int32
                    minimum: 1
                    type: integer
                  submodules:
                    description: Submodules that are fetched. Any other stays an empty
                      directory.
                    items:
                      description: Submodule is a repository that .gitmodules may
                        name.
                      properties:
                        credentials:
                          description: |-
                            Credentials names a Secret, as for any repository. The default is that of the
                            lane's repository if both are on one host, and otherwise none.
                          properties:
                            name:
                              description: Name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        url:
                          description: |-
                            URL is spelled as that of any repository. A relative address in .gitmodules is
                            resolved before it is compared.
                          maxLength: 512
                          minLength: 1
                          type: string
                      required:
                      - url
                      type: object
                    maxItems: 32
                    type: array
                    x-kubernetes-list-map-keys:
                    - url
                    x-kubernetes-list-type: map
                type: object
              checks:
                description: Checks run in this order on a clean checkout, and stop
                  at the first failure.
                items:
                  description: Check is a command whose exit status proves something
                    about a revision.
                  properties:
                    bypassable:
                      description: Bypassable lets a person with the verb bypass waive
                        the check for one revision.
                      type: boolean
                    command:
                      description: |-
                        Command starts in the checkout, and passes by exiting 0 without changing a
                        tracked file.
                      items:
                        maxLength: 32768
                        type: string
                      maxItems: 128
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    definedBy:
                      description: |-
                        DefinedBy are the files that say what the check does. Changing one needs a
                        sign-off by the role maintainer.
                      items:
                        description: |-
                          Glob is a pattern for paths from the repository's root, in which * stays
                          within one directory and ** crosses any number of them. A pattern that
                          matches a directory covers everything below it.
                        maxLength: 512
                        minLength: 1
                        type: string
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    env:
                      description: Env adds to the contract's, and wins where both
                        set a name.
                      items:
                        description: EnvVar is a variable of the environment.
                        properties:
                          name:
                            description: Name of the variable.
                            maxLength: 128
                            pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                            type: string
                          value:
                            description: Value is taken as it is.
                            maxLength: 4096
                            type: string
                        required:
                        - name
                        type: object
                      maxItems: 64
                      type: array
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
                    external:
                      description: External leaves the check to another system, which
                        needs the verb attest on it.
                      type: boolean
                    failsOnBaseWith:
                      description: |-
                        FailsOnBaseWith makes this a regression test: besides passing on the change,
                        it must fail on the base with only these of the changed files put in.
                      items:
                        description: |-
                          Glob is a pattern for paths from the repository's root, in which * stays
                          within one directory and ** crosses any number of them. A pattern that
                          matches a directory covers everything below it.
                        maxLength: 512
                        minLength: 1
                        type: string
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    image:
                      description: Image replaces the contract's image for this check.
                        Setup still runs in the contract's.
                      maxLength: 512
                      type: string
                    inputs:
                      description: |-
                        Inputs are the files that the result depends on. While they stay the same,
                        a passed result is reused. The default is the whole tree.
                      items:
                        description: |-
                          Glob is a pattern for paths from the repository's root, in which * stays
                          within one directory and ** crosses any number of them. A pattern that
                          matches a directory covers everything below it.
                        maxLength: 512
                        minLength: 1
                        type: string
                      maxItems: 64
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: Name identifies the check in Evidence. "policy"
                        is taken.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    needs:
                      description: |-
                        Needs names earlier checks whose output this one uses, so that they run
                        whenever it does. An earlier check without inputs is always taken to be needed.
                      items:
                        maxLength: 40
                        type: string
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    reports:
                      description: Reports that the command writes.
                      properties:
                        coverage:
                          description: Coverage is a report in LCOV, Cobertura, Clover,
                            JaCoCo or Go's format, for testCoverageDelta.
                          maxLength: 512
                          type: string
                        junit:
                          description: JUnit reports put the names of failing tests
                            in the summary.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root, in which * stays
                              within one directory and ** crosses any number of them. A pattern that
                              matches a directory covers everything below it.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 8
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                    services:
                      description: Services run beside the check.
                      items:
                        description: |-
                          Service is a container, such as a database, that a check reaches on localhost.
                          It sees neither the checkout nor any Secret.
                        properties:
                          command:
                            description: Command replaces the image's entry point
                              and arguments.
                            items:
                              maxLength: 32768
                              type: string
                            maxItems: 128
                            minItems: 1
                            type: array
                            x-kubernetes-list-type: atomic
                          env:
                            description: Env is added to the image's environment.
                            items:
                              description: EnvVar is a variable of the environment.
                              properties:
                                name:
                                  description: Name of the variable.
                                  maxLength: 128
                                  pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                                  type: string
                                value:
                                  description: Value is taken as it is.
                                  maxLength: 4096
                                  type: string
                              required:
                              - name
                              type: object
                            maxItems: 32
                            type: array
                            x-kubernetes-list-type: atomic
                          image:
                            description: Image to run.
                            maxLength: 512
                            minLength: 1
                            type: string
                          name:
                            description: Name of the service.
                            maxLength: 40
                            pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                            type: string
                          port:
                            description: Port must accept connections before the check
                              starts.
                            format: int32
                            maximum: 65535
                            minimum: 1024
                            type: integer
                          runAsUser:
                            description: RunAsUser is for an image that needs a user
                              of its own. The default is 1000.
                            format: int64
                            minimum: 1
                            type: integer
                        required:
                        - image
                        - name
                        - port
                        type: object
                      maxItems: 4
                      type: array
                      x-kubernetes-list-type: atomic
                    timeout:
                      description: |-
                        Timeout fails a check that runs longer. The default is 15m, or the budget's
                        timeout if that is shorter. An external check blocks the lane after it, by default 1h.
                      maxLength: 32
                      type: string
                      x-kubernetes-validations:
                      - message: must be a duration from 1s to 24h, such as 10m
                        rule: duration(self) >= duration('1s') && duration(self) <=
                          duration('24h')
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .command
                    message: a check needs a command, unless it is external
                    rule: has(self.command) != (has(self.external) && self.external)
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              committee:
                description: Committee of agents that reviews each change.
                properties:
                  members:
                    description: Members review at the same time, each in a read-only
                      sandbox of its own.
                    items:
                      description: Member is one reviewer agent.
                      properties:
                        agent:
                          description: Agent names one of the contract's agents.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        definedBy:
                          description: |-
                            DefinedBy are the repository's files that the member runs or obeys. Changing
                            one needs a sign-off by the safeguards' reviewer.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root, in which * stays
                              within one directory and ** crosses any number of them. A pattern that
                              matches a directory covers everything below it.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 64
                          type: array
                          x-kubernetes-list-type: atomic
                        focus:
                          description: Focus tells the member what to look for.
                          maxLength: 4096
                          type: string
                        name:
                          description: Name identifies the member in Evidence, as
                            review/NAME.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        signsOffAs:
                          description: |-
                            SignsOffAs lets the member's approval stand as this role's sign-off, which
                            is then shown as an agent's. A person's rejection still counts.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      required:
                      - agent
                      - name
                      type: object
                    maxItems: 8
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  quorum:
                    description: Quorum is how many members must approve. The default
                      is all.
                    format: int32
                    maximum: 8
                    minimum: 1
                    type: integer
                  threshold:
                    description: Threshold is the score, out of 100, from which a
                      member approves. The default is 70.
                    format: int32
                    maximum: 100
                    minimum: 1
                    type: integer
                required:
                - members
                type: object
                x-kubernetes-validations:
                - fieldPath: .quorum
                  message: the quorum cannot be above the number of members
                  rule: '!has(self.quorum) || self.quorum <= size(self.members)'
              context:
                description: Context says where lanes get their context.
                properties:
                  directives:
                    description: |-
                      Directives names a repository with the team's directives. By default they
                      are looked for in the lane's own.
                    properties:
                      credentials:
                        description: Credentials names a Secret, as for any repository.
                        properties:
                          name:
                            description: Name of the Secret.
                            maxLength: 253
                            pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                            type: string
                        required:
                        - name
                        type: object
                      path:
                        description: Path is the directives' directory. The default
                          is the root.
                        maxLength: 512
                        type: string
                      ref:
                        description: Ref is a branch, tag or full commit ID. The default
                          is the remote's HEAD.
                        maxLength: 255
                        pattern: ^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$
                        type: string
                      url:
                        description: URL is spelled as that of any repository.
                        maxLength: 512
                        minLength: 1
                        type: string
                    required:
                    - url
                    type: object
                  memory:
                    description: Memory tunes what lanes recall of earlier ones.
                    properties:
                      days:
                        description: Days is how far back to recall. The default is
                          90, and 0 recalls nothing.
                        format: int32
                        maximum: 3650
                        minimum: 0
                        type: integer
                      embeddings:
                        description: Embeddings adds vector search. Without it, words
                          and paths serve alone.
                        properties:
                          baseURL:
                            description: BaseURL is followed by /embeddings. The default
                              is https://api.openai.com/v1.
                            maxLength: 512
                            type: string
                          credentials:
                            description: Credentials holds the API key. The agent
                              never sees it.
                            properties:
                              key:
                                description: Key within the Secret.
                                maxLength: 253
                                pattern: ^\.?[-_A-Za-z0-9][-._A-Za-z0-9]*$
                                type: string
                              name:
                                description: Name of the Secret.
                                maxLength: 253
                                pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                                type: string
                            required:
                            - key
                            - name
                            type: object
                          model:
                            description: Model is the model's ID.
                            maxLength: 256
                            minLength: 1
                            type: string
                        required:
                        - model
                        type: object
                    type: object
                  promptBytes:
                    description: PromptBytes bounds the context in the prompt. The
                      default is 32768.
                    format: int32
                    maximum: 262144
                    minimum: 4096
                    type: integer
                  systemMap:
                    description: |-
                      SystemMap is a hand-kept map of the system, in the repository. The default
                      is .lanekeeper/system.md.
                    maxLength: 512
                    type: string
                type: object
              env:
                description: Env is added to the environment of setup, the agents
                  and the checks.
                items:
                  description: EnvVar is a variable of the environment.
                  properties:
                    name:
                      description: Name of the variable.
                      maxLength: 128
                      pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                      type: string
                    value:
                      description: Value is taken as it is.
                      maxLength: 4096
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              escalations:
                description: Escalations add scenarios, checks or reviewers by what
                  the change really does.
                items:
                  description: Escalation adds requirements by what the change really
                    does.
                  properties:
                    checks:
                      description: Checks that are added.
                      items:
                        description: Name refers to a check, a scenario or a role.
                        maxLength: 40
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: Name is shown as the reason why something applies.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    reviewers:
                      description: Reviewers that are added.
                      items:
                        description: Name refers to a check, a scenario or a role.
                        maxLength: 40
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 8
                      type: array
                      x-kubernetes-list-type: atomic
                    scenarios:
                      description: Scenarios whose checks and reviewers are added.
                      items:
                        description: Name refers to a check, a scenario or a role.
                        maxLength: 40
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 16
                      type: array
                      x-kubernetes-list-type: atomic
                    when:
                      description: When says which changes escalate. All that it sets
                        must hold.
                      minProperties: 1
                      properties:
                        dependenciesChanged:
                          description: DependenciesChanged holds if the change touches
                            a manifest's dependencies or a lockfile.
                          type: boolean
                        expression:
                          description: Expression in CEL, over the variable change.
                          maxLength: 2048
                          type: string
                        ownership:
                          description: Ownership is Crossed or Changed.
                          enum:
                          - Crossed
                          - Changed
                          type: string
                        paths:
                          description: Paths holds if the change touches one of them.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root, in which * stays
                              within one directory and ** crosses any number of them. A pattern that
                              matches a directory covers everything below it.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 64
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                      type: object
                  required:
                  - name
                  - when
                  type: object
                  x-kubernetes-validations:
                  - message: an escalation must add scenarios, checks or reviewers
                    rule: has(self.scenarios) || has(self.checks) || has(self.reviewers)
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              image:
                description: Image is the default for agents and checks.
                maxLength: 512
                type: string
              pace:
                description: Pace limits how many lanes move at once.
                properties:
                  dailyCost:
                    description: DailyCost caps what the lanes together spend in one
                      day, in UTC.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  maxActive:
                    description: MaxActive is how many lanes may run pods at once.
                    format: int32
                    minimum: 1
                    type: integer
                  maxAwaitingReview:
                    description: |-
                      MaxAwaitingReview is how many lanes may wait for a sign-off. Lanes on their
                      way there count too, or a burst would overrun it.
                    format: int32
                    minimum: 1
                    type: integer
                  overlap:
                    description: |-
                      Overlap is Allow by default. Queue holds a lane while an earlier one with an
                      overlapping scope is open in the same repository.
                    enum:
                    - Allow
                    - Queue
                    type: string
                type: object
              policy:
                description: |-
                  Policy is what no lane can opt out of. The policies of all contracts that
                  apply to a lane add up.
                properties:
                  forbid:
                    description: Forbid lists what no change may touch or add.
                    items:
                      description: ForbidRule forbids changing some paths, or adding
                        some packages.
                      properties:
                        dependencies:
                          description: Dependencies that may not be added to a manifest
                            or lockfile.
                          items:
                            description: |-
                              Package names a dependency in any ecosystem, or in one with a prefix, as in
                              "npm:request".
                            maxLength: 256
                            minLength: 1
                            type: string
                          maxItems: 1024
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        name:
                          description: Name identifies the rule in refusals. The default
                            is its position.
                          maxLength: 63
                          pattern: ^[A-Za-z0-9][-A-Za-z0-9_.]*$
                          type: string
                        paths:
                          description: Paths that may not be added, changed, moved
                            or deleted, in any letter case.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root, in which * stays
                              within one directory and ** crosses any number of them. A pattern that
                              matches a directory covers everything below it.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 256
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        reason:
                          description: Reason is shown to whoever meets the rule,
                            agent or person.
                          maxLength: 512
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: a rule needs paths or dependencies
                        rule: has(self.paths) || has(self.dependencies)
                    maxItems: 2000
                    type: array
                    x-kubernetes-list-type: atomic
                  require:
                    description: Require lists what a change needs besides passing
                      the checks.
                    items:
                      description: RequireRule asks for a sign-off, or for a bound
                        on test coverage.
                      properties:
                        onPaths:
                          description: |-
                            OnPaths limits the rule to changes that touch these paths, in any letter
                            case. The default is every change.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root, in which * stays
                              within one directory and ** crosses any number of them. A pattern that
                              matches a directory covers everything below it.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 256
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        reviewer:
                          description: Reviewer is the role that must sign off the
                            revision.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        testCoverageDelta:
                          description: |-
                            TestCoverageDelta bounds the change in coverage, in percentage points, as
                            in ">= 0".
                          maxLength: 16
                          pattern: ^>=? *[-+]?[0-9]{1,3}(\.[0-9]{1,2})? *%?$
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: a rule needs either reviewer or testCoverageDelta
                        rule: has(self.reviewer) != has(self.testCoverageDelta)
                      - fieldPath: .onPaths
                        message: onPaths goes with reviewer
                        rule: '!has(self.onPaths) || has(self.reviewer)'
                    maxItems: 200
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              policySignature:
                description: |-
                  PolicySignature is an owner's signature of the policy, the repositories and
                  the contract's namespace and name. `kubectl lane sign` writes it. It is needed
                  where a cluster administrator has pinned owners' keys, and ignored elsewhere.
                maxLength: 8192
                type: string
              repositories:
                description: |-
                  Repositories that this contract governs. Only one contract in a workspace
                  may list a repository. A contract with none holds only policy, and applies
                  to every lane in its workspace, or in the cluster if it is in the
                  operator's namespace.
                items:
                  description: Repository is a git repository and the way into it.
                  properties:
                    credentials:
                      description: |-
                        Credentials names a Secret with username and password (and ca.crt, for a
                        private certificate authority), or with ssh-privatekey and known_hosts.
                      properties:
                        name:
                          description: Name of the Secret.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    forge:
                      description: Forge has lanes open pull requests and set commit
                        statuses. The default is plain git.
                      properties:
                        branches:
                          description: |-
                            Branches, besides the default one, against which a change may earn the commit
                            status. In a name, * stands for anything but a slash. List only protected branches.
                          items:
                            maxLength: 255
                            type: string
                          maxItems: 32
                          type: array
                          x-kubernetes-list-type: atomic
                        credentials:
                          description: |-
                            Credentials names a Secret with token, or with a GitHub App's app-id,
                            private-key and, optionally, installation-id. The default is the password that git pushes with.
                          properties:
                            name:
                              description: Name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        pipelines:
                          description: |-
                            Pipelines is for GitLab. None says that the project runs no pipeline for a merge
                            request, so that the commit status may stand alone. By default, it may only in a project without CI.
                          enum:
                          - Detect
                          - None
                          type: string
                        readCredentials:
                          description: |-
                            ReadCredentials is used before a lane publishes. The default is credentials or, if
                            the repository has pushCredentials, the password that git fetches with.
                          properties:
                            name:
                              description: Name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        type:
                          description: Type of the forge. GitHub includes GitHub Enterprise.
                          enum:
                          - GitHub
                          - GitLab
                          - Gitea
                          type: string
                        url:
                          description: |-
                            URL of its API, such as https://git.example.com/api/v4. The default follows
                            from the repository's.
                          maxLength: 512
                          type: string
                      required:
                      - type
                      type: object
                    pushCredentials:
                      description: PushCredentials is used to publish, where it differs
                        from credentials.
                      properties:
                        name:
                          description: Name of the Secret.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    signingKey:
                      description: |-
                        SigningKey names a Secret whose ssh-privatekey signs published commits. Its
                        name and email, if it has them, are those of the committer.
                      properties:
                        name:
                          description: Name of the Secret.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    url:
                      description: URL is an https://, ssh:// or user@host:path address,
                        with no password in it.
                      maxLength: 512
                      minLength: 1
                      type: string
                  required:
                  - url
                  type: object
                maxItems: 100
                type: array
                x-kubernetes-list-type: atomic
              reviewers:
                description: Reviewers holds settings for roles. A role needs no entry
                  to be used.
                items:
                  description: Reviewer holds the settings of one role.
                  properties:
                    allowSelfSignOff:
                      description: AllowSelfSignOff lets those who asked for a lane
                        sign it off.
                      type: boolean
                    name:
                      description: Name is a role that a rule requires, or maintainer.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    serviceAccounts:
                      description: |-
                        ServiceAccounts that may decide in this role, each as NAME in this
                        workspace or as NAMESPACE/NAME. They still need the verb signoff.
                      items:
                        maxLength: 317
                        pattern: ^([a-z0-9][-a-z0-9]*/)?[a-z0-9][-a-z0-9.]*$
                        type: string
                      maxItems: 16
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - name
                  type: object
                maxItems: 32
                type: array
                x-kubernetes-list-type: atomic
              safeguards:
                description: Safeguards keep a change from lowering the bar for itself.
                properties:
                  disable:
                    description: Disable switches some of them off.
                    items:
                      description: Safeguard is a way in which a change could lower
                        the bar for itself.
                      enum:
                      - CI
                      - CodeOwners
                      - AgentInstructions
                      - DeletedTests
                      - Uncovered
                      type: string
                    maxItems: 5
                    type: array
                    x-kubernetes-list-type: atomic
                  reviewer:
                    description: Reviewer gives these sign-offs, and those for definedBy.
                      The default is maintainer.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                type: object
              sandbox:
                description: Sandbox shapes the pods that a lane runs in.
                properties:
                  egress:
                    description: |-
                      Egress lists the hosts that setup, the agent and the checks may reach, each
                      as HOST, *.DOMAIN, or either with :PORT. Without a port it means 443 and 80.
                    items:
                      maxLength: 260
                      type: string
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                  imagePullSecrets:
                    description: ImagePullSecrets of all of a lane's pods.
                    items:
                      description: |-
                        SecretReference names a Secret in the same workspace. The operator never
                        reads it: the kubelet mounts it into the one container that needs it.
                      properties:
                        name:
                          description: Name of the Secret.
                          maxLength: 253
                          pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  networkIsolation:
                    description: |-
                      NetworkIsolation is Required by default: a lane blocks if its pod is not cut
                      off from the network. BestEffort accepts that risk.
                    enum:
                    - Required
                    - BestEffort
                    type: string
                  nodeSelector:
                    additionalProperties:
                      description: LabelValue is the value of a node's label.
                      maxLength: 63
                      type: string
                    description: NodeSelector places all of a lane's pods.
                    maxProperties: 16
                    type: object
                  registries:
                    description: |-
                      Registries are package registries that need a token. The sandbox can
                      download from them, and never sees it.
                    items:
                      description: Registry is a package registry that needs a token.
                      properties:
                        credentials:
                          description: Credentials holds the token.
                          properties:
                            key:
                              description: Key within the Secret.
                              maxLength: 253
                              pattern: ^\.?[-_A-Za-z0-9][-._A-Za-z0-9]*$
                              type: string
                            name:
                              description: Name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          required:
                          - key
                          - name
                          type: object
                        url:
                          description: |-
                            URL is where the registry starts. The token is added to GET and HEAD
                            requests for what lies below it.
                          maxLength: 512
                          type: string
                        username:
                          description: |-
                            Username sends the token as the password of basic authentication. Without
                            one, it is sent as a bearer token.
                          maxLength: 256
                          type: string
                      required:
                      - credentials
                      - url
                      type: object
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  resources:
                    description: Resources of the containers that run the agent and
                      the checks.
                    properties:
                      limits:
                        description: |-
                          Limits default to 2 CPUs, 4Gi of memory and 10Gi of disk, or to the request
                          where that is higher.
                        properties:
                          cpu:
                            anyOf:
                            - type: integer
                            - type: string
                            description: CPU in cores.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          ephemeral-storage:
                            anyOf:
                            - type: integer
                            - type: string
                            description: 'EphemeralStorage in bytes: the checkout,
                              the home directory and /tmp.'
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          memory:
                            anyOf:
                            - type: integer
                            - type: string
                            description: Memory in bytes.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                        type: object
                      requests:
                        description: |-
                          Requests default to 100m of CPU, 256Mi of memory and 256Mi of disk, or to
                          the limit where that is lower.
                        properties:
                          cpu:
                            anyOf:
                            - type: integer
                            - type: string
                            description: CPU in cores.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          ephemeral-storage:
                            anyOf:
                            - type: integer
                            - type: string
                            description: 'EphemeralStorage in bytes: the checkout,
                              the home directory and /tmp.'
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                          memory:
                            anyOf:
                            - type: integer
                            - type: string
                            description: Memory in bytes.
                            pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                            x-kubernetes-int-or-string: true
                        type: object
                    type: object
                  runtimeClassName:
                    description: |-
                      RuntimeClassName selects a runtime, such as gVisor or Kata, for the pods
                      that run untrusted code.
                    maxLength: 253
                    type: string
                  tolerations:
                    description: Tolerations of all of a lane's pods.
                    items:
                      description: |-
                        The pod this Toleration is attached to tolerates any taint that matches
                        the triple <key,value,effect> using the matching operator <operator>.
                      properties:
                        effect:
                          description: |-
                            Effect indicates the taint effect to match. Empty means match all taint effects.
                            When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                          type: string
                        key:
                          description: |-
                            Key is the taint key that the toleration applies to. Empty means match all taint keys.
                            If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                          type: string
                        operator:
                          description: |-
                            Operator represents a key's relationship to the value.
                            Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                            Exists is equivalent to wildcard for value, so that a pod can
                            tolerate all taints of a particular category.
                            Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                          type: string
                        tolerationSeconds:
                          description: |-
                            TolerationSeconds represents the period of time the toleration (which must be
                            of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                            it is not set, which means tolerate the taint forever (do not evict). Zero and
                            negative values will be treated as 0 (evict immediately) by the system.
                          format: int64
                          type: integer
                        value:
                          description: |-
                            Value is the taint value the toleration matches to.
                            If the operator is Exists, the value should be empty, otherwise just a regular string.
                          type: string
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              scan:
                description: Scan tunes the security scan and the report check.
                properties:
                  allow:
                    description: Allow lists false alarms. Nothing in the repository
                      can.
                    items:
                      description: ScanAllowance allows the findings for which all
                        that it sets holds.
                      properties:
                        fingerprint:
                          description: Fingerprint as a finding gives it.
                          maxLength: 64
                          minLength: 1
                          type: string
                        paths:
                          description: Paths that the finding is in.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root, in which * stays
                              within one directory and ** crosses any number of them. A pattern that
                              matches a directory covers everything below it.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 64
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        reason:
                          description: Reason is for whoever reads the contract.
                          maxLength: 512
                          type: string
                        rule:
                          description: Rule as a finding names it.
                          maxLength: 128
                          minLength: 1
                          type: string
                      type: object
                      x-kubernetes-validations:
                      - message: set rule, paths or fingerprint
                        rule: has(self.rule) || has(self.paths) || has(self.fingerprint)
                    maxItems: 256
                    type: array
                    x-kubernetes-list-type: atomic
                  patterns:
                    description: Patterns are more things to find.
                    items:
                      description: ScanPattern is something to find.
                      properties:
                        name:
                          description: Name is shown in findings, in place of what
                            matched.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        regex:
                          description: Regex in RE2 syntax, matched against one line
                            at a time.
                          maxLength: 512
                          minLength: 1
                          type: string
                      required:
                      - name
                      - regex
                      type: object
                    maxItems: 128
                    type: array
                    x-kubernetes-list-type: atomic
                  terms:
                    description: Terms are words to find in any letter case, such
                      as real names and internal identifiers.
                    items:
                      maxLength: 128
                      minLength: 2
                      type: string
                    maxItems: 1024
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              scenarios:
                description: Scenarios are the kinds of change. The first is that
                  of a lane that declares none.
                items:
                  description: |-
                    Scenario is a kind of change, and what that kind must prove. A check that no
                    scenario or escalation names applies to every change.
                  properties:
                    checks:
                      description: Checks that a change of this kind must pass.
                      items:
                        description: Name refers to a check, a scenario or a role.
                        maxLength: 40
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    guidance:
                      description: Guidance is given to the agent.
                      maxLength: 4096
                      type: string
                    name:
                      description: Name is what a lane declares in spec.scenario.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    plan:
                      description: Plan, if present, makes a lane that declares this
                        scenario start with a plan.
                      properties:
                        reviewer:
                          description: Reviewer is a role that must sign the plan
                            off.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                      type: object
                    reviewers:
                      description: Reviewers are the roles that must sign it off.
                      items:
                        description: Name refers to a check, a scenario or a role.
                        maxLength: 40
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 8
                      type: array
                      x-kubernetes-list-type: atomic
                    skills:
                      description: Skills of the team's directives that are put in
                        the prompt.
                      items:
                        maxLength: 128
                        type: string
                      maxItems: 8
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - name
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              setup:
                description: Setup prepares each fresh checkout, before the agent
                  and before the checks.
                properties:
                  command:
                    description: Command starts in the checkout. It must not change
                      tracked files.
                    items:
                      maxLength: 32768
                      type: string
                    maxItems: 128
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  env:
                    description: Env adds to the contract's, and wins where both set
                      a name.
                    items:
                      description: EnvVar is a variable of the environment.
                      properties:
                        name:
                          description: Name of the variable.
                          maxLength: 128
                          pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                          type: string
                        value:
                          description: Value is taken as it is.
                          maxLength: 4096
                          type: string
                      required:
                      - name
                      type: object
                    maxItems: 64
                    type: array
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  timeout:
                    description: Timeout fails a setup that runs longer. The default
                      is 15m.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1s to 24h, such as 10m
                      rule: duration(self) >= duration('1s') && duration(self) <=
                        duration('24h')
                required:
                - command
                type: object
              skip:
                description: Skip lists the changes that need no checks.
                items:
                  description: Skip spares the checks from a change that cannot affect
                    them, such as one to docs.
                  properties:
                    except:
                      description: Except names the checks that run all the same.
                      items:
                        description: Name refers to a check, a scenario or a role.
                        maxLength: 40
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        type: string
                      maxItems: 32
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      description: Name is shown as the reason why a check was skipped.
                      maxLength: 40
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                      type: string
                    paths:
                      description: Paths must match every changed file, together with
                        those of other skip rules.
                      items:
                        description: |-
                          Glob is a pattern for paths from the repository's root, in which * stays
                          within one directory and ** crosses any number of them. A pattern that
                          matches a directory covers everything below it.
                        maxLength: 512
                        minLength: 1
                        type: string
                      maxItems: 64
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - name
                  - paths
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
            type: object
          status:
            default:
              observedGeneration: -1
            description: |-
              Status says whether lanes can use the contract. Its observedGeneration is -1
              until the controller has seen the contract.
            properties:
              conditions:
                description: Conditions holds Ready.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              memory:
                description: Memory is where readers of this contract list what its
                  workspace remembers.
                properties:
                  namespace:
                    description: Namespace of the gateway's Service.
                    maxLength: 63
                    type: string
                required:
                - namespace
                type: object
              observedGeneration:
                description: ObservedGeneration is the generation that the conditions
                  describe.
                format: int64
                type: integer
              spend:
                description: Spend is kept for a contract that sets pace.dailyCost.
                properties:
                  cost:
                    description: Cost is the sum.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  day:
                    description: Day is the date in UTC.
                    maxLength: 10
                    type: string
                  lanes:
                    description: Lanes are those that spent most, deleted or not.
                    items:
                      description: LaneSpend is one lane's part of a day's spend.
                      properties:
                        cost:
                          description: Cost on that day.
                          maxLength: 16
                          pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                          type: string
                        uid:
                          description: UID of the lane.
                          maxLength: 36
                          type: string
                      required:
                      - uid
                      type: object
                    maxItems: 2000
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - day
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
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
          Evidence records one result for one revision of a lane. Only the controller
          creates it, External aside, and nobody can change it.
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
            description: Spec is the record.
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
                description: 'Check is the requirement''s name: "policy", the name
                  of a check, "review/MEMBER" or "signoff/ROLE".'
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
                      description: Check is its name.
                      maxLength: 64
                      type: string
                    why:
                      description: Why it does or does not.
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
                    description: Covered are those that the tests ran.
                    format: int64
                    type: integer
                  total:
                    description: Total are all that were measured.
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
                    description: 'Definition covers what the contracts say: command,
                      setup, image, rules.'
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  digest:
                    description: Digest covers the definition and the files.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  images:
                    description: |-
                      Images covers what the names of a check's images resolved to: its own, that of
                      setup, and those of its services and of the checks that it needs.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  version:
                    description: Version of the way that the digests are computed.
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
              producer:
                description: Producer is the pod or the person that gave the result.
                properties:
                  agent:
                    description: Agent is set if the result is the judgement of this
                      agent of the contract, and of no person.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  image:
                    description: Image that it ran in, as the kubelet resolved it.
                    maxLength: 1024
                    type: string
                  pod:
                    description: Pod that ran it.
                    maxLength: 63
                    type: string
                  user:
                    description: User who decided, as the API server authenticated
                      them.
                    maxLength: 1024
                    type: string
                type: object
              result:
                description: Result is the verdict.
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
                      description: Why it must.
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
              sequence:
                description: Sequence orders a lane's Evidence. The highest for a
                  requirement is the newest.
                format: int32
                type: integer
              summary:
                description: Summary tells the result in one screen.
                maxLength: 4096
                type: string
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
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
  namespace: lanekeeper-system
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-manager
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-artifact-reader
  namespace: lanekeeper-system
rules:
- apiGroups:
  - ""
  resourceNames:
  - https:lanekeeper-gateway:https
  resources:
  - services/proxy
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
  namespace: lanekeeper-system
rules:
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-gateway-tls
  - lanekeeper-keys
  - lanekeeper-network
  resources:
  - secrets
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-manager
  namespace: lanekeeper-system
rules:
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-owners
  resources:
  - configmaps
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-gateway-tls
  - lanekeeper-keys
  - lanekeeper-webhook-tls
  resources:
  - secrets
  verbs:
  - get
  - update
- apiGroups:
  - ""
  resourceNames:
  - lanekeeper-gateway
  resources:
  - services
  verbs:
  - get
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - lanekeeper-manager
  resources:
  - leases
  verbs:
  - get
  - update
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-attester
rules:
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - evidence
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-contract-owner
rules:
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  - backpressurecontracts
  - evidence
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - backpressurecontracts
  verbs:
  - create
  - update
  - patch
  - delete
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - patch
  - amend
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
rules:
- apiGroups:
  - authentication.k8s.io
  resources:
  - tokenreviews
  verbs:
  - create
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - get
  - list
- apiGroups:
  - lanekeeper.dev
  resources:
  - backpressurecontracts
  - evidence
  verbs:
  - list
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
  name: lanekeeper-lane-author
rules:
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  - backpressurecontracts
  - evidence
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - create
  - update
  - patch
  - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-manager
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - create
  - delete
  - list
  - watch
- apiGroups:
  - admissionregistration.k8s.io
  resourceNames:
  - lanekeeper
  resources:
  - mutatingwebhookconfigurations
  - validatingwebhookconfigurations
  verbs:
  - get
  - patch
- apiGroups:
  - authorization.k8s.io
  resources:
  - subjectaccessreviews
  verbs:
  - create
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - patch
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - delete
  - get
  - list
  - patch
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes/status
  - backpressurecontracts/status
  verbs:
  - update
- apiGroups:
  - lanekeeper.dev
  resources:
  - backpressurecontracts
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - evidence
  verbs:
  - create
  - get
  - list
  - watch
- apiGroups:
  - networking.k8s.io
  resourceNames:
  - lanekeeper-sandbox
  resources:
  - networkpolicies
  verbs:
  - create
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-reviewer
rules:
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  - backpressurecontracts
  - evidence
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  verbs:
  - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    rbac.authorization.k8s.io/aggregate-to-view: "true"
  name: lanekeeper-viewer
rules:
- apiGroups:
  - lanekeeper.dev
  resources:
  - agentlanes
  - backpressurecontracts
  - evidence
  verbs:
  - get
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-artifact-reader
  namespace: lanekeeper-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lanekeeper-artifact-reader
subjects:
- apiGroup: rbac.authorization.k8s.io
  kind: Group
  name: system:authenticated
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
  namespace: lanekeeper-system
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: lanekeeper-gateway
subjects:
- kind: ServiceAccount
  name: lanekeeper-gateway
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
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
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: lanekeeper-gateway
subjects:
- kind: ServiceAccount
  name: lanekeeper-gateway
  namespace: lanekeeper-system
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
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
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-gateway-tls
  namespace: lanekeeper-system
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-keys
  namespace: lanekeeper-system
---
apiVersion: v1
kind: Secret
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-webhook-tls
  namespace: lanekeeper-system
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-gateway
  namespace: lanekeeper-system
spec:
  ports:
  - name: https
    port: 8443
    targetPort: 8443
  - name: canary
    port: 8444
    targetPort: 8444
  selector:
    app.kubernetes.io/component: gateway
    app.kubernetes.io/name: lanekeeper
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-webhook
  namespace: lanekeeper-system
spec:
  ports:
  - name: https
    port: 443
    targetPort: 9443
  selector:
    app.kubernetes.io/component: manager
    app.kubernetes.io/name: lanekeeper
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-store
  namespace: lanekeeper-system
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 10Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: gateway
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
  namespace: lanekeeper-system
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: gateway
      app.kubernetes.io/name: lanekeeper
  strategy:
    type: Recreate
  template:
    metadata:
      labels:
        app.kubernetes.io/component: gateway
        app.kubernetes.io/name: lanekeeper
    spec:
      containers:
      - args:
        - gateway
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        image: LANEKEEPER_IMAGE
        imagePullPolicy: IfNotPresent
        livenessProbe:
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 10
          timeoutSeconds: 5
        name: gateway
        ports:
        - containerPort: 8443
          name: https
        - containerPort: 8444
          name: canary
        - containerPort: 8081
          name: probes
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: probes
          periodSeconds: 2
          timeoutSeconds: 2
        resources:
          limits:
            cpu: "2"
            memory: 512Mi
          requests:
            cpu: 50m
            memory: 64Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 120
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 1
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - mountPath: /var/lib/lanekeeper
          name: store
      enableServiceLinks: false
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: lanekeeper-gateway
      terminationGracePeriodSeconds: 10
      volumes:
      - name: store
        persistentVolumeClaim:
          claimName: lanekeeper-store
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/component: manager
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-manager
  namespace: lanekeeper-system
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/component: manager
      app.kubernetes.io/name: lanekeeper
  template:
    metadata:
      labels:
        app.kubernetes.io/component: manager
        app.kubernetes.io/name: lanekeeper
    spec:
      containers:
      - args:
        - manager
        env:
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              fieldPath: metadata.namespace
        - name: RUNNER_IMAGE
          value: LANEKEEPER_IMAGE
        image: LANEKEEPER_IMAGE
        imagePullPolicy: IfNotPresent
        livenessProbe:
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 10
          timeoutSeconds: 5
        name: manager
        ports:
        - containerPort: 9443
          name: webhook
        - containerPort: 8080
          name: metrics
        - containerPort: 8081
          name: probes
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: probes
          periodSeconds: 2
          timeoutSeconds: 2
        resources:
          limits:
            cpu: "2"
            memory: 1Gi
          requests:
            cpu: 50m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 120
          httpGet:
            path: /healthz
            port: probes
          periodSeconds: 1
        terminationMessagePolicy: FallbackToLogsOnError
      enableServiceLinks: false
      securityContext:
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: lanekeeper-manager
      terminationGracePeriodSeconds: 10
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  finalizers:
  - lanekeeper.dev/keep
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-keep
spec:
  failurePolicy: Fail
  matchConstraints:
    namespaceSelector:
      matchLabels:
        kubernetes.io/metadata.name: lanekeeper-system
    resourceRules:
    - apiGroups:
      - ""
      - apiextensions.k8s.io
      - admissionregistration.k8s.io
      apiVersions:
      - v1
      operations:
      - DELETE
      resources:
      - namespaces
      - secrets
      - services
      - persistentvolumeclaims
      - customresourcedefinitions
      - mutatingwebhookconfigurations
      - validatingwebhookconfigurations
  validations:
  - expression: request.resource.resource != 'namespaces' && !oldObject.metadata.?labels[?'lanekeeper.dev/keep'].hasValue()
    message: Lanekeeper keeps this, so that no lane, record or key is lost. Its docs/uninstall.md
      says how to remove everything.
    reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  finalizers:
  - lanekeeper.dev/keep
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper-keep
spec:
  policyName: lanekeeper-keep
  validationActions:
  - Deny
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
  name: lanekeeper-gateway
  namespace: lanekeeper-system
spec:
  ingress:
  - ports:
    - port: 8443
      protocol: TCP
    - port: 8444
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/component: gateway
      app.kubernetes.io/name: lanekeeper
  policyTypes:
  - Ingress
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /ledger
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.operation == 'CREATE' || object.spec != oldObject.spec ||
      object.metadata.?annotations.orValue({}) != oldObject.metadata.?annotations.orValue({})
    name: spec-or-annotations-change
  name: ledger.lanekeeper.dev
  reinvocationPolicy: Never
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - agentlanes
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /audit
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.name == 'https:lanekeeper-gateway:https' && object.?path.orValue('').matches('^/v1/(artifacts|memory|audit)/')
    name: reads-from-the-gateway
  name: audit.lanekeeper.dev
  namespaceSelector:
    matchLabels:
      kubernetes.io/metadata.name: lanekeeper-system
  rules:
  - apiGroups:
    - ""
    apiVersions:
    - v1
    operations:
    - CONNECT
    resources:
    - services/proxy
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /attestation
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != 'system:serviceaccount:lanekeeper-system:lanekeeper-manager'
    name: not-the-manager
  name: attestation.lanekeeper.dev
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    resources:
    - evidence
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /authors
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.operation == 'CREATE' || object.spec != oldObject.spec ||
      object.metadata.?annotations[?'lanekeeper.dev/authors'].orValue('') != oldObject.metadata.?annotations[?'lanekeeper.dev/authors'].orValue('')
    name: spec-or-authors-change
  name: authors.lanekeeper.dev
  reinvocationPolicy: IfNeeded
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - backpressurecontracts
  sideEffects: None
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  labels:
    app.kubernetes.io/name: lanekeeper
    lanekeeper.dev/keep: "true"
  name: lanekeeper
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /lanes
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.operation == 'CREATE' || object.spec != oldObject.spec ||
      object.metadata.?annotations.orValue({}) != oldObject.metadata.?annotations.orValue({})
    name: spec-or-annotations-change
  name: lanes.lanekeeper.dev
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - agentlanes
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /lane-status
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username != 'system:serviceaccount:lanekeeper-system:lanekeeper-manager'
    name: not-the-manager
  name: lane-status.lanekeeper.dev
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - UPDATE
    resources:
    - agentlanes/status
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /contracts
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: request.operation == 'CREATE' || object.spec != oldObject.spec
    name: spec-changes
  name: contracts.lanekeeper.dev
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - backpressurecontracts
  sideEffects: None
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: lanekeeper-webhook
      namespace: lanekeeper-system
      path: /evidence
      port: 443
  failurePolicy: Fail
  matchConditions:
  - expression: 'request.operation == ''CREATE'' ? request.userInfo.username != ''system:serviceaccount:lanekeeper-system:lanekeeper-manager''
      : object.metadata.?labels[?''lanekeeper.dev/lane''].orValue('''') != oldObject.metadata.?labels[?''lanekeeper.dev/lane''].orValue('''')'
    name: created-by-others-or-lane-label-changes
  name: evidence.lanekeeper.dev
  rules:
  - apiGroups:
    - lanekeeper.dev
    apiVersions:
    - v1alpha1
    operations:
    - CREATE
    - UPDATE
    resources:
    - evidence
  sideEffects: None
