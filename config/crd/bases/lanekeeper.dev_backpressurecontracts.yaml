---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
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
