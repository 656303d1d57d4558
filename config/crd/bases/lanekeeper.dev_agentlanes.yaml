---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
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
