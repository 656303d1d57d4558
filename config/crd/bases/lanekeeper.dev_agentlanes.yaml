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
          AgentLane asks an agent for one change to one repository. It advances only when Evidence for its
          current revision has passed. Its name, of at most 63 characters, becomes a label value and part of
          the branch's name. status.phase is a field selector.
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
                description: |-
                  Brief tells the agent what to do. It is required without head. It is also the commit message, unless
                  the agent writes one.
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
                        description: |-
                          URL of the issue. If text is unset, its title and description, up to 16 KiB and without comments,
                          are fetched from the repository's forge each time the bundle is built. An issue of another
                          repository or host is never requested. That gives a note, as does one that is missing, transferred,
                          confidential on GitLab or not read within a minute. With no forge, the agent sees only the URL.
                        maxLength: 512
                        type: string
                    type: object
                  overrides:
                    description: |-
                      Overrides replace parts of the context, for this lane only. Policy cannot be overridden. An empty
                      string removes that part. Overrides still apply after the bundle is rebuilt.
                    properties:
                      memory:
                        description: Memory replaces the memories in the prompt, and
                          removes the tool recall.
                        maxLength: 16384
                        type: string
                      product:
                        description: |-
                          Product replaces the issue and the documents. The brief and acceptance criteria stay. No issue is
                          then fetched.
                        maxLength: 16384
                        type: string
                      style:
                        description: Style replaces the style guide and the linters'
                          settings.
                        maxLength: 16384
                        type: string
                      system:
                        description: System replaces the description of the repository.
                        maxLength: 16384
                        type: string
                    type: object
                type: object
              continues:
                description: |-
                  Continues names a finished lane in this workspace to go on from, with brief as the follow-up. The agent
                  gets the earlier briefs and reports, and the work is added to that lane's branch while that is unmerged.
                  Its requesters cannot sign this lane off. Repository, ref, mode, scenario, scope, fixes, agent and
                  context default to that lane's.
                maxLength: 63
                type: string
              dependencies:
                description: |-
                  Dependencies are the packages that the change means to add, so that a
                  forbidden one is refused before any pod starts.
                items:
                  description: |-
                    Package names a dependency in any ecosystem, or in one with a prefix, as in "npm:request". The
                    prefixes are npm, go, pypi, cargo, maven, rubygems, composer and nuget, and tool names such as pip,
                    conda, deno, gem and gradle. Any other word before a colon is a Maven group. A * matches any
                    characters, including slashes. Letter case is ignored, as is the difference between "-", "_" and "."
                    in Python, and between "-" and "_" in Cargo. A Go name without /vN matches every major version, a
                    Maven artifact without a group matches every group, a Scala suffix such as _2.13 is optional, and a
                    Gradle plugin is named by its id. Quotation marks, characters outside ASCII and two names in one
                    item are refused. A rule takes no version; a lane's dependencies may.
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              dependsOn:
                description: |-
                  DependsOn names lanes in this workspace that must succeed first. This one starts from what they
                  published, and from ref if one of them ended with its merge.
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
                  Head is an existing branch to start from. Everything that changed on it since it diverged from ref
                  is verified. A lane with a head and no brief only verifies.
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
                description: |-
                  Mode says what happens to the work. Change, the default, publishes a verified change. ReadOnly
                  produces a report, and fails if anything changed. Scratch runs no checks and is never published.
                  VerifyOnly verifies head, and runs no agent.
                enum:
                - Change
                - ReadOnly
                - Scratch
                - VerifyOnly
                type: string
              probe:
                description: |-
                  Probe makes the lane test the installation and the contract, for kubectl lane doctor. It runs no
                  agent and no check. If it finds nothing wrong, it stays Pending with the condition Probed. Any error
                  blocks it at once.
                type: boolean
              ref:
                description: |-
                  Ref is the branch, tag or full commit ID to start from. It is pinned when the lane starts. The
                  default is the remote's HEAD. A branch takes precedence over a tag of the same name.
                maxLength: 255
                pattern: ^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$
                type: string
              repository:
                description: |-
                  Repository to change, in any spelling of a URL that a contract in the workspace lists. It may be
                  left out if the workspace has only one.
                maxLength: 512
                type: string
              requestedFor:
                description: |-
                  RequestedFor is the user on whose behalf automation made this lane. Like
                  its creator, they cannot sign it off.
                maxLength: 253
                type: string
              scenario:
                description: |-
                  Scenario declares the kind of change. The default is the contract's first. Escalations still apply,
                  whichever is declared.
                maxLength: 40
                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                type: string
              scope:
                description: Scope is what the agent may change. The default is everything
                  that policy allows.
                items:
                  description: |-
                    Glob is a pattern for paths from the repository's root. ? matches one character, * stays within one
                    directory and ** crosses any number. Wildcards match names that start with a dot. A pattern that
                    matches a directory covers everything below it, so src, /src, ./src/ and src/** mean the same.
                    Braces give at most 256 alternatives.
                  maxLength: 512
                  minLength: 1
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              suspend:
                description: |-
                  Suspend keeps the lane from starting its next pod. A running pod finishes. A new lane still builds
                  its context bundle, so that its author can read it first.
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
            - fieldPath: .continues
              message: 'continues cannot change: create a new lane'
              rule: 'has(self.continues) ? has(oldSelf.continues) && self.continues
                == oldSelf.continues : !has(oldSelf.continues)'
            - fieldPath: .continues
              message: 'a lane that continues another starts from that one''s work:
                leave out head and dependsOn'
              rule: '!has(self.continues) || !has(self.head) && !has(self.dependsOn)'
          status:
            default:
              observedGeneration: -1
            description: |-
              Status is the lane's observed state. Its observedGeneration is -1 until the controller has seen the
              lane, because GitOps tools treat an object with no status as healthy.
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
                description: |-
                  Afterward is the state of work that follows the lane's end: verifying a lane that succeeded again,
                  or retracting the commit status of one that was cancelled.
                enum:
                - Verifying
                - Blocked
                - Verified
                - NotVerified
                - Retracting
                - StatusLeft
                type: string
              artifacts:
                description: Artifacts tells clients where to read the lane's logs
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
                  description: Baseline is the result of a check on the base commit.
                  properties:
                    check:
                      description: Check is the check's name.
                      maxLength: 40
                      type: string
                    coverage:
                      description: Coverage is what its report measured.
                      properties:
                        covered:
                          description: Covered counts the lines or statements that
                            the tests ran.
                          format: int64
                          type: integer
                        total:
                          description: Total counts the lines or statements that were
                            measured.
                          format: int64
                          type: integer
                      required:
                      - covered
                      - total
                      type: object
                    definition:
                      description: Definition is the digest of the check's definition
                        when it ran.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    fingerprint:
                      description: Fingerprint identifies the failure, if the check
                        failed.
                      maxLength: 64
                      type: string
                    images:
                      description: Images is a digest of the resolved images that
                        the check ran with, as in Evidence.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    passed:
                      description: Passed is true if the check passed on the base
                        commit.
                      type: boolean
                    sequence:
                      description: Sequence is the run's sequence number, if this
                        lane ran the check itself.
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
                description: |-
                  CommitStatus is the commit status that the lane last set on the forge. It is unset while that is
                  being changed.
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
                    description: State is the value that was set, or Withheld if none
                      was.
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
                  description: Seat is the state of one committee member's review.
                  properties:
                    definition:
                      description: Definition is a digest of that run's request and
                        of the reviewing agent.
                      maxLength: 71
                      pattern: ^sha256:[0-9a-f]{64}$
                      type: string
                    errors:
                      description: Errors counts the member's consecutive runs that
                        ended without a result.
                      format: int32
                      type: integer
                    member:
                      description: Member is the member's name.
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
                description: |-
                  Conditions are Succeeded, Verified, Ready, Reconciling and Stalled. Succeeded is Unknown until the
                  lane ends, and True once the branch is pushed or a lane that publishes nothing has met its
                  requirements. Verified is True while policy and every check that applies hold for the current
                  revision, with the reason Bypassed if one was waived. As in kstatus, Ready means that the lane
                  succeeded, Reconciling that it can move on, and Stalled that it is Blocked, Failed or Cancelled.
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
                description: Context describes the context that the agent was given.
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
                    description: Cited are the IDs of the retrieved memories that
                      the agent said it used.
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
              continuation:
                description: Continuation is what the lane took over from spec.continues,
                  or from the lanes that published spec.head.
                properties:
                  branch:
                    description: Branch is the one that this lane adds to.
                    maxLength: 255
                    type: string
                  change:
                    description: Change is the work among the last lane's artifacts,
                      until this lane has taken it over.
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
                  lanes:
                    description: Lanes are the first lane and the latest follow-ups,
                      oldest first.
                    items:
                      description: EarlierLane is a lane that this one goes on from,
                        as it was when this one started.
                      properties:
                        acceptance:
                          description: Acceptance lists its acceptance criteria.
                          items:
                            maxLength: 1024
                            type: string
                          maxItems: 32
                          type: array
                          x-kubernetes-list-type: atomic
                        brief:
                          description: Brief is what it was asked.
                          maxLength: 16384
                          type: string
                        name:
                          description: Name of the lane, which may have been deleted
                            since.
                          maxLength: 63
                          type: string
                        remarks:
                          description: Remarks are its last rejections and retries.
                          items:
                            maxLength: 2560
                            type: string
                          maxItems: 5
                          type: array
                          x-kubernetes-list-type: atomic
                        report:
                          description: Report is its agent's last, among that lane's
                            artifacts.
                          properties:
                            digest:
                              description: Digest lets a reader verify the blob.
                              maxLength: 71
                              pattern: ^sha256:[0-9a-f]{64}$
                              type: string
                            name:
                              description: Name locates the blob among the lane's
                                artifacts.
                              maxLength: 128
                              type: string
                          required:
                          - digest
                          - name
                          type: object
                        uid:
                          description: UID of the lane.
                          maxLength: 36
                          type: string
                      required:
                      - name
                      - uid
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  omitted:
                    description: Omitted counts the follow-ups after the first lane
                      for which there was no room.
                    format: int32
                    type: integer
                  work:
                    description: |-
                      Work says what became of the work of spec.continues. Branch: this lane adds to its branch. Carried: it
                      was on no branch, and is part of this lane's change. None: it was merged, or there was none.
                    enum:
                    - Branch
                    - Carried
                    - None
                    type: string
                type: object
              contracts:
                description: |-
                  Contracts lists the contracts that have applied to this lane, each as NAMESPACE/NAME. The lane
                  blocks if one of them disappears.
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
                    description: Items counts the refusals of the first 16 rules or
                      destinations.
                    items:
                      description: Tallied is the count for one rule or destination.
                      properties:
                        count:
                          description: Count is the number of refusals.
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
                    description: Total counts all refusals, including those that items
                      leaves out.
                    format: int64
                    type: integer
                type: object
              diagnosis:
                description: Diagnosis is the agent's explanation of why its attempts
                  make no progress.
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
                    description: Items counts the refusals of the first 16 rules or
                      destinations.
                    items:
                      description: Tallied is the count for one rule or destination.
                      properties:
                        count:
                          description: Count is the number of refusals.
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
                    description: Total counts all refusals, including those that items
                      leaves out.
                    format: int64
                    type: integer
                type: object
              evidence:
                description: Evidence counts the requirements that are met, of those
                  that apply, as in "2/4".
                maxLength: 16
                type: string
              headCommit:
                description: HeadCommit is the commit of spec.head when the lane started.
                maxLength: 64
                type: string
              history:
                description: History holds the latest runs that ended, oldest first.
                items:
                  description: Run is one pod of a lane.
                  properties:
                    activity:
                      description: Activity is what the run has added to the lane's
                        totals so far. It is dropped when the run ends.
                      properties:
                        denials:
                          description: Denials counts the agent's tool calls that
                            policy refused, by rule.
                          properties:
                            items:
                              description: Items counts the refusals of the first
                                16 rules or destinations.
                              items:
                                description: Tallied is the count for one rule or
                                  destination.
                                properties:
                                  count:
                                    description: Count is the number of refusals.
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
                              description: Total counts all refusals, including those
                                that items leaves out.
                              format: int64
                              type: integer
                          type: object
                        egressRefusals:
                          description: EgressRefusals counts the connections that
                            the gateway refused, by destination.
                          properties:
                            items:
                              description: Items counts the refusals of the first
                                16 rules or destinations.
                              items:
                                description: Tallied is the count for one rule or
                                  destination.
                                properties:
                                  count:
                                    description: Count is the number of refusals.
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
                              description: Total counts all refusals, including those
                                that items leaves out.
                              format: int64
                              type: integer
                          type: object
                        usage:
                          description: Usage is the time, requests, tokens and cost
                            used. It lags a running agent by a few seconds.
                          properties:
                            cachedTokens:
                              description: CachedTokens are the input tokens that
                                were read from the provider's cache.
                              format: int64
                              type: integer
                            cost:
                              description: |-
                                Cost of the tokens, where the contract gives prices. It is rounded up to a millionth for each run,
                                and has no surcharge for a long context, a faster tier or a longer-lived cache.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            inputTokens:
                              description: |-
                                InputTokens includes cachedTokens and tokens written to the cache. Where the provider reports no
                                count, every 3 bytes of the request count as a token, plus the run's largest conversation if the
                                request continues one that the provider holds.
                              format: int64
                              type: integer
                            outputTokens:
                              description: |-
                                OutputTokens counts the tokens that the model generated. It includes reasoning and server-side
                                compaction. Where the provider reports no count, every 3 bytes of text and tool arguments count as a
                                token, and reasoning that was never sent is missed.
                              format: int64
                              type: integer
                            requests:
                              description: |-
                                Requests counts the calls that the model answered. It includes those answered with HTTP 400 and
                                those that the agent abandoned. Calls that only count tokens are free and unlimited.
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
                      description: BaseCommit is the revision's base commit, if this
                        run made the revision.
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
                      description: Images lists the images that the pod ran, if the
                        pod still existed when the run ended.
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
                      description: Message describes the outcome in a sentence.
                      maxLength: 1024
                      type: string
                    outcome:
                      description: Outcome is how the run ended. Whether the work
                        passed is recorded in Evidence.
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
                      description: Prompt is the full prompt that the agent started
                        with.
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
                      description: Report is the agent's own description of its work.
                        It is not evidence that the work passed.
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
                      description: |-
                        Step is the pod's job: prepare, plan, agent, diagnose, verify, baseline, review, publish,
                        status, follow, merge or probe. A later release may add to these.
                      maxLength: 16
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
                      description: ContractVersion identifies one version of a contract.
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
                description: Obstacle describes a problem that stopped a run, and
                  that a person must fix.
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
                    description: Acceptance criteria, in addition to the lane's own.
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
                    description: |-
                      Scenario is the kind of change, in the agent's judgement. It applies in addition to the declared
                      one.
                    maxLength: 40
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    type: string
                  scope:
                    description: Scope that the agent expects to change. The lane's
                      own scope is what is enforced.
                    items:
                      description: |-
                        Glob is a pattern for paths from the repository's root. ? matches one character, * stays within one
                        directory and ** crosses any number. Wildcards match names that start with a dot. A pattern that
                        matches a directory covers everything below it, so src, /src, ./src/ and src/** mean the same.
                        Braces give at most 256 alternatives.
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
                description: PullRequest is the pull request for the published branch.
                properties:
                  mergeCommit:
                    description: MergeCommit is the commit that the merge put on the
                      target branch.
                    maxLength: 64
                    type: string
                  mergedBy:
                    description: MergedBy is the login of whoever merged it.
                    maxLength: 255
                    type: string
                  notes:
                    description: Notes say what keeps it from being merged, and why
                      an approval does not count.
                    items:
                      maxLength: 512
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  number:
                    description: Number is the one that the forge shows.
                    format: int64
                    type: integer
                  revision:
                    description: Revision is the one that its branch holds. The lane's
                      own is newer while the agent has work to push.
                    maxLength: 32
                    type: string
                  rounds:
                    description: Rounds counts the times that people sent the change
                      back while it was open.
                    format: int32
                    type: integer
                  state:
                    description: State is the one that the lane last read.
                    enum:
                    - Open
                    - Merged
                    - Closed
                    type: string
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
                    description: CostOnDay is what the lane spent on that day.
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
                description: Record describes the audit record, once the lane has
                  ended.
                properties:
                  decisions:
                    description: Decisions counts the ledger's entries in it. A later
                      decision leads to another record.
                    format: int32
                    type: integer
                  digest:
                    description: Digest is the SHA-256 of the newest record's envelope.
                    maxLength: 71
                    pattern: ^sha256:[0-9a-f]{64}$
                    type: string
                  problem:
                    description: |-
                      Problem says why a record that is due has not been stored yet. The manager tries again at least
                      every 15 seconds.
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
                    description: Attempts that had ended before the renewal.
                    format: int32
                    type: integer
                  usage:
                    description: Usage before the renewal.
                    properties:
                      cachedTokens:
                        description: CachedTokens are the input tokens that were read
                          from the provider's cache.
                        format: int64
                        type: integer
                      cost:
                        description: |-
                          Cost of the tokens, where the contract gives prices. It is rounded up to a millionth for each run,
                          and has no surcharge for a long context, a faster tier or a longer-lived cache.
                        maxLength: 16
                        pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                        type: string
                      inputTokens:
                        description: |-
                          InputTokens includes cachedTokens and tokens written to the cache. Where the provider reports no
                          count, every 3 bytes of the request count as a token, plus the run's largest conversation if the
                          request continues one that the provider holds.
                        format: int64
                        type: integer
                      outputTokens:
                        description: |-
                          OutputTokens counts the tokens that the model generated. It includes reasoning and server-side
                          compaction. Where the provider reports no count, every 3 bytes of text and tool arguments count as a
                          token, and reasoning that was never sent is missed.
                        format: int64
                        type: integer
                      requests:
                        description: |-
                          Requests counts the calls that the model answered. It includes those answered with HTTP 400 and
                          those that the agent abandoned. Calls that only count tokens are free and unlimited.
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
                        Evidence names the Evidence that the state is based on. For an external check that is Running, it is
                        the name that its Evidence must have.
                      maxLength: 253
                      type: string
                    name:
                      description: |-
                        Name is "policy", the name of a check, or a built-in name with a slash,
                        such as "scan/security" or "signoff/ROLE".
                      maxLength: 64
                      type: string
                    sequence:
                      description: |-
                        Sequence is the number of the newest run that was started for this requirement. Only that run's
                        Evidence counts.
                      format: int32
                      type: integer
                    since:
                      description: Since is when an external check was asked for.
                      format: date-time
                      type: string
                    state:
                      description: |-
                        State is the requirement's state for the current revision. Only Passed and Bypassed meet it. Skipped
                        means that it does not apply.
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
                      description: Why explains why the requirement applies or was
                        skipped.
                      maxLength: 512
                      type: string
                  required:
                  - name
                  - state
                  - type
                  - why
                  type: object
                maxItems: 404
                type: array
                x-kubernetes-list-type: atomic
              retry:
                description: |-
                  Retry says what a retry would do for a Blocked lane. Resumes continues with the remaining budget,
                  Renews gives a new budget, and Refused means that budget.retries is used up. It is unset where a
                  retry cannot help.
                enum:
                - Resumes
                - Renews
                - Refused
                type: string
              reviews:
                description: Reviews are the committee's pods that are under way.
                  While there are any, run is unset.
                items:
                  description: Run is one pod of a lane.
                  properties:
                    activity:
                      description: Activity is what the run has added to the lane's
                        totals so far. It is dropped when the run ends.
                      properties:
                        denials:
                          description: Denials counts the agent's tool calls that
                            policy refused, by rule.
                          properties:
                            items:
                              description: Items counts the refusals of the first
                                16 rules or destinations.
                              items:
                                description: Tallied is the count for one rule or
                                  destination.
                                properties:
                                  count:
                                    description: Count is the number of refusals.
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
                              description: Total counts all refusals, including those
                                that items leaves out.
                              format: int64
                              type: integer
                          type: object
                        egressRefusals:
                          description: EgressRefusals counts the connections that
                            the gateway refused, by destination.
                          properties:
                            items:
                              description: Items counts the refusals of the first
                                16 rules or destinations.
                              items:
                                description: Tallied is the count for one rule or
                                  destination.
                                properties:
                                  count:
                                    description: Count is the number of refusals.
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
                              description: Total counts all refusals, including those
                                that items leaves out.
                              format: int64
                              type: integer
                          type: object
                        usage:
                          description: Usage is the time, requests, tokens and cost
                            used. It lags a running agent by a few seconds.
                          properties:
                            cachedTokens:
                              description: CachedTokens are the input tokens that
                                were read from the provider's cache.
                              format: int64
                              type: integer
                            cost:
                              description: |-
                                Cost of the tokens, where the contract gives prices. It is rounded up to a millionth for each run,
                                and has no surcharge for a long context, a faster tier or a longer-lived cache.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            inputTokens:
                              description: |-
                                InputTokens includes cachedTokens and tokens written to the cache. Where the provider reports no
                                count, every 3 bytes of the request count as a token, plus the run's largest conversation if the
                                request continues one that the provider holds.
                              format: int64
                              type: integer
                            outputTokens:
                              description: |-
                                OutputTokens counts the tokens that the model generated. It includes reasoning and server-side
                                compaction. Where the provider reports no count, every 3 bytes of text and tool arguments count as a
                                token, and reasoning that was never sent is missed.
                              format: int64
                              type: integer
                            requests:
                              description: |-
                                Requests counts the calls that the model answered. It includes those answered with HTTP 400 and
                                those that the agent abandoned. Calls that only count tokens are free and unlimited.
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
                      description: BaseCommit is the revision's base commit, if this
                        run made the revision.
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
                      description: Images lists the images that the pod ran, if the
                        pod still existed when the run ended.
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
                      description: Message describes the outcome in a sentence.
                      maxLength: 1024
                      type: string
                    outcome:
                      description: Outcome is how the run ended. Whether the work
                        passed is recorded in Evidence.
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
                      description: Prompt is the full prompt that the agent started
                        with.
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
                      description: Report is the agent's own description of its work.
                        It is not evidence that the work passed.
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
                      description: |-
                        Step is the pod's job: prepare, plan, agent, diagnose, verify, baseline, review, publish,
                        status, follow, merge or probe. A later release may add to these.
                      maxLength: 16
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
                  Revision identifies the work so far, in 32 hex digits. It is derived from baseCommit and tree or, in
                  Planning, from baseCommit and the plan.
                maxLength: 32
                type: string
              run:
                description: Run is the pod that is under way.
                properties:
                  activity:
                    description: Activity is what the run has added to the lane's
                      totals so far. It is dropped when the run ends.
                    properties:
                      denials:
                        description: Denials counts the agent's tool calls that policy
                          refused, by rule.
                        properties:
                          items:
                            description: Items counts the refusals of the first 16
                              rules or destinations.
                            items:
                              description: Tallied is the count for one rule or destination.
                              properties:
                                count:
                                  description: Count is the number of refusals.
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
                            description: Total counts all refusals, including those
                              that items leaves out.
                            format: int64
                            type: integer
                        type: object
                      egressRefusals:
                        description: EgressRefusals counts the connections that the
                          gateway refused, by destination.
                        properties:
                          items:
                            description: Items counts the refusals of the first 16
                              rules or destinations.
                            items:
                              description: Tallied is the count for one rule or destination.
                              properties:
                                count:
                                  description: Count is the number of refusals.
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
                            description: Total counts all refusals, including those
                              that items leaves out.
                            format: int64
                            type: integer
                        type: object
                      usage:
                        description: Usage is the time, requests, tokens and cost
                          used. It lags a running agent by a few seconds.
                        properties:
                          cachedTokens:
                            description: CachedTokens are the input tokens that were
                              read from the provider's cache.
                            format: int64
                            type: integer
                          cost:
                            description: |-
                              Cost of the tokens, where the contract gives prices. It is rounded up to a millionth for each run,
                              and has no surcharge for a long context, a faster tier or a longer-lived cache.
                            maxLength: 16
                            pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                            type: string
                          inputTokens:
                            description: |-
                              InputTokens includes cachedTokens and tokens written to the cache. Where the provider reports no
                              count, every 3 bytes of the request count as a token, plus the run's largest conversation if the
                              request continues one that the provider holds.
                            format: int64
                            type: integer
                          outputTokens:
                            description: |-
                              OutputTokens counts the tokens that the model generated. It includes reasoning and server-side
                              compaction. Where the provider reports no count, every 3 bytes of text and tool arguments count as a
                              token, and reasoning that was never sent is missed.
                            format: int64
                            type: integer
                          requests:
                            description: |-
                              Requests counts the calls that the model answered. It includes those answered with HTTP 400 and
                              those that the agent abandoned. Calls that only count tokens are free and unlimited.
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
                    description: BaseCommit is the revision's base commit, if this
                      run made the revision.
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
                    description: Images lists the images that the pod ran, if the
                      pod still existed when the run ended.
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
                    description: Message describes the outcome in a sentence.
                    maxLength: 1024
                    type: string
                  outcome:
                    description: Outcome is how the run ended. Whether the work passed
                      is recorded in Evidence.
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
                    description: Prompt is the full prompt that the agent started
                      with.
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
                    description: Report is the agent's own description of its work.
                      It is not evidence that the work passed.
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
                    description: |-
                      Step is the pod's job: prepare, plan, agent, diagnose, verify, baseline, review, publish,
                      status, follow, merge or probe. A later release may add to these.
                    maxLength: 16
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
              standsOn:
                description: 'StandsOn is the unmerged work of overlapping lanes that
                  baseCommit holds, under pace.overlap: Queue.'
                items:
                  description: Foundation is another lane's unmerged work in a lane's
                    base.
                  properties:
                    branch:
                      description: Branch that it is on.
                      maxLength: 255
                      type: string
                    commit:
                      description: Commit that the lane published.
                      maxLength: 64
                      type: string
                    lane:
                      description: Lane that published it.
                      maxLength: 63
                      type: string
                    pullRequest:
                      description: PullRequest is the number of its pull request.
                      format: int64
                      type: integer
                  required:
                  - branch
                  - commit
                  - lane
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-type: atomic
              tree:
                description: Tree is the git tree of the revision.
                maxLength: 64
                type: string
              until:
                description: |-
                  Until is Merged for a lane that stays with its pull request until that is merged or closed. It
                  follows the contract's forge.until, and is fixed once the lane has pushed.
                enum:
                - Opened
                - Merged
                type: string
              usage:
                description: Usage is the time, requests, tokens and cost used. It
                  lags a running agent by a few seconds.
                properties:
                  cachedTokens:
                    description: CachedTokens are the input tokens that were read
                      from the provider's cache.
                    format: int64
                    type: integer
                  cost:
                    description: |-
                      Cost of the tokens, where the contract gives prices. It is rounded up to a millionth for each run,
                      and has no surcharge for a long context, a faster tier or a longer-lived cache.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  inputTokens:
                    description: |-
                      InputTokens includes cachedTokens and tokens written to the cache. Where the provider reports no
                      count, every 3 bytes of the request count as a token, plus the run's largest conversation if the
                      request continues one that the provider holds.
                    format: int64
                    type: integer
                  outputTokens:
                    description: |-
                      OutputTokens counts the tokens that the model generated. It includes reasoning and server-side
                      compaction. Where the provider reports no count, every 3 bytes of text and tool arguments count as a
                      token, and reasoning that was never sent is missed.
                    format: int64
                    type: integer
                  requests:
                    description: |-
                      Requests counts the calls that the model answered. It includes those answered with HTTP 400 and
                      those that the agent abandoned. Calls that only count tokens are free and unlimited.
                    format: int64
                    type: integer
                  seconds:
                    description: Seconds is the running time of the pods of the agent
                      and the checks.
                    format: int64
                    type: integer
                type: object
              waitSince:
                description: WaitSince is when the lane began to wait in the queue,
                  for pace.dailyCost, for a sign-off or for the merge.
                format: date-time
                type: string
              waitingFor:
                description: WaitingFor says in a few words what must happen next.
                  The conditions say more.
                maxLength: 256
                type: string
              warnings:
                description: |-
                  Warnings come from the newest Evidence for policy, and block nothing. They are for the contract's
                  owner, such as a path rule that matches no file. Each is also an Event.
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
