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
          BackpressureContract says what agents may not do to some repositories, and what they must prove
          before their work is published. It names the images, credentials and network access of lanes, so
          whoever may write one administers the workspace.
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
            description: Spec holds the contract's rules and settings.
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
                        Command of a Custom agent starts in the checkout, with LANE_BRIEF, LANE_ATTEMPT, LANE_PROMPT_FILE
                        and LANE_REPORT_FILE in its environment. For another harness it replaces the name of the CLI, and
                        may add arguments. The harness's arguments follow, so [claude, --effort, high] adds one flag.
                      items:
                        maxLength: 32768
                        type: string
                      maxItems: 128
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                    env:
                      description: Env is added to the contract's env, and takes precedence
                        where both set a name.
                      items:
                        description: EnvVar is an environment variable.
                        properties:
                          name:
                            description: Name of the variable.
                            maxLength: 128
                            pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                            type: string
                          value:
                            description: 'Value is used literally: neither $NAME nor
                              $(NAME) is expanded. A number needs quotes.'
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
                          description: |-
                            API is the protocol for calling the model. It defaults to the harness's, and must be set for a
                            Custom agent. Messages (ClaudeCode) sends the key as x-api-key, and allows POST to /v1/messages and
                            /v1/messages/count_tokens. Responses (Codex) allows /responses, /responses/compact and
                            /responses/input_tokens, and Chat (Cline) allows /chat/completions; both send a bearer token.
                          enum:
                          - Messages
                          - Responses
                          - Chat
                          type: string
                        baseURL:
                          description: |-
                            BaseURL is the endpoint, written as for the API's own SDK. The default is https://api.anthropic.com
                            for Messages, and otherwise https://api.openai.com/v1.
                          maxLength: 512
                          type: string
                        credentials:
                          description: |-
                            Credentials holds the API key. The agent never sees it. Without it, no key is sent. White space and
                            a byte-order mark around the key are dropped. If the provider repeats the key, it is redacted; a key
                            under 12 characters is redacted only in errors.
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
                          description: Prices are used to compute cost. Each is for
                            a million tokens, in a currency of your choice.
                          properties:
                            cacheRead:
                              description: CacheRead is the price of tokens read from
                                the cache. It defaults to input.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            cacheWrite:
                              description: CacheWrite is the price of tokens written
                                to the cache. It defaults to input.
                              maxLength: 16
                              pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                              type: string
                            input:
                              description: Input is the price of input tokens that
                                were neither read from nor written to the provider's
                                cache.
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
                        StopRefusals is how many times in one attempt the agent is sent back to work when it tries to stop
                        while policy or a check fails. The default is 3. Calls of the tool verify do not count. A read-only
                        run, or an agent that has asked a question, is never sent back.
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
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              budget:
                description: Budget bounds what one lane may spend.
                properties:
                  attempts:
                    description: |-
                      Attempts is how many times the agent may run. A run that dies or ends without a result is not
                      counted. The default is 3.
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
                      Timeout is the running time of the agent and the checks together. Waiting is not counted. The
                      default is 1h. When it runs out, the agent is stopped and its work is kept. Checks still finish,
                      under their own timeouts.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1s to 24h, such as 1h
                      rule: duration(self) >= duration('1s') && duration(self) <=
                        duration('24h')
                  tokens:
                    description: |-
                      Tokens bounds the model's input and output tokens together, cached or not. Like cost and requests,
                      it can be exceeded by the answers in flight, by what a lost pod spent since its journal was last
                      stored (a few seconds, or as long as the store is down), and by a call that broke off before its
                      first byte.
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
                      is all of it, or as much as fits if the history is very large. A depth that is set is
                      bounded only by the limit on the base's size.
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
                            URL has the same form as in spec.repositories. A relative address in .gitmodules is resolved before
                            it is compared.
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
                        DefinedBy adds to the files that Lanekeeper works out from the command, as those that determine what the check does.
                        An entry can name a part of a JSON, TOML, YAML, INI or XML file by its keys, as in package.json#scripts.test.
                        Changing one needs a sign-off by safeguards.reviewer, by default maintainer.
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
                    env:
                      description: Env is added to the contract's env, and takes precedence
                        where both set a name.
                      items:
                        description: EnvVar is an environment variable.
                        properties:
                          name:
                            description: Name of the variable.
                            maxLength: 128
                            pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                            type: string
                          value:
                            description: 'Value is used literally: neither $NAME nor
                              $(NAME) is expanded. A number needs quotes.'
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
                      description: |-
                        External means that another system runs the check and reports its result. That system needs the verb
                        attest on the check.
                      type: boolean
                    failsOnBaseWith:
                      description: |-
                        FailsOnBaseWith makes this a regression test. The check must pass on the change, and must fail on
                        the base commit plus the changed files that match these globs.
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
                    heldOut:
                      description: HeldOut adds tests that no agent sees. The check
                        then runs in a pod of its own.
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
                        failures:
                          description: |-
                            Failures is how many of the check's failures the agent hears of on one budget. After that, the lane
                            blocks until a retry. The default is 2.
                          format: int32
                          maximum: 10
                          minimum: 1
                          type: integer
                        paths:
                          description: |-
                            Paths choose the files, which keep their paths and replace any that are there. A lane blocks if none
                            matches, or if its checkout or history holds the content of one of 64 bytes or more. A file under
                            Git LFS stays a pointer, and a submodule is left out.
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
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        ref:
                          description: Ref is a branch, a tag or a commit. The default
                            is the repository's default branch.
                          maxLength: 255
                          pattern: ^[^-+/\x00-\x20\x7f~^:?*\[\\][^\x00-\x20\x7f~^:?*\[\\]*$
                          type: string
                        url:
                          description: |-
                            URL of the repository that has the files, in the same form as in spec.repositories. The default is
                            the lane's repository.
                          maxLength: 512
                          minLength: 1
                          type: string
                      required:
                      - paths
                      type: object
                    image:
                      description: |-
                        Image replaces the contract's image for this check, which then runs in another container of the same
                        pod, with sandbox.resources. Evidence records the image's digest. Setup still runs in the contract's
                        image.
                      maxLength: 512
                      type: string
                    inputs:
                      description: |-
                        Inputs are the files that the result depends on, in addition to those in definedBy. While they stay
                        the same, a passed result is reused. The default is the whole tree.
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
                    name:
                      description: Name identifies the check in Evidence. The name
                        "policy" is reserved.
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
                      description: |-
                        Reports that the command writes, by their paths from the repository's root. They are removed before
                        it runs, so it fails if a committed one does not come back the same.
                      properties:
                        coverage:
                          description: |-
                            Coverage is a coverage report of at most 64 MiB, for testCoverageDelta. The format is detected from
                            the content: LCOV (DA), Cobertura (hits), JaCoCo (ci) and Clover count lines, and Go's profile
                            counts statements. Clover's method declarations and testproject are left out, and a condition that
                            went either way is covered. What is listed several times counts once, and is covered if any listing
                            says so, so LCOV or Go reports can be joined with cat. A report's own totals count only where it
                            lists no lines.
                          maxLength: 512
                          type: string
                        junit:
                          description: |-
                            JUnit reports put the names of failing tests in the summary. At most 10,000 files and 64 MiB
                            together are read.
                          items:
                            description: |-
                              Glob is a pattern for paths from the repository's root. ? matches one character, * stays within one
                              directory and ** crosses any number. Wildcards match names that start with a dot. A pattern that
                              matches a directory covers everything below it, so src, /src, ./src/ and src/** mean the same.
                              Braces give at most 256 alternatives.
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
                          Service is a container, such as a database, that a check reaches on localhost. It sees neither the
                          checkout nor any Secret. It runs under the restricted Pod Security level and the pod's
                          NetworkPolicy, with no token or shared volume. It requests 50m of CPU and 128 MiB, and is limited to
                          2 CPUs, 2 GiB of memory and 2 GiB of disk. It starts with the pod, even if its check is skipped or
                          reused, and is not restarted. Its output is not stored. $(NAME) is not expanded in its command or
                          env.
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
                              description: EnvVar is an environment variable.
                              properties:
                                name:
                                  description: Name of the variable.
                                  maxLength: 128
                                  pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                                  type: string
                                value:
                                  description: 'Value is used literally: neither $NAME
                                    nor $(NAME) is expanded. A number needs quotes.'
                                  maxLength: 4096
                                  type: string
                              required:
                              - name
                              type: object
                            maxItems: 32
                            type: array
                            x-kubernetes-list-map-keys:
                            - name
                            x-kubernetes-list-type: map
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
                      x-kubernetes-list-map-keys:
                      - name
                      x-kubernetes-list-type: map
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
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              committee:
                description: |-
                  Committee is a set of agents that review each change after its checks have passed, and before any
                  person is asked. It applies in the modes Change and VerifyOnly, and takes one place under
                  pace.maxActive. Reviews use no attempt, and count against the lane's budget and pace.dailyCost.
                  Members share the remaining budget equally; one that uses up its share runs again with what the
                  others left.
                properties:
                  members:
                    description: |-
                      Members review at the same time, each in a read-only sandbox of its own. Changing a member or its
                      agent makes that member review again. One that gives no readable answer, or exits with a status
                      other than 0, runs again; three such runs in a row block the lane.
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
                            DefinedBy lists the repository's files that the member runs or takes instructions from. Changing one
                            needs a sign-off by safeguards.reviewer.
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
                        focus:
                          description: Focus tells the member what to look for.
                          maxLength: 4096
                          type: string
                        name:
                          description: Name identifies the member in Evidence, as
                            review/NAME. The name "committee" is reserved.
                          maxLength: 40
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        signsOffAs:
                          description: |-
                            SignsOffAs names a role for which the member's approval counts as a sign-off, which is shown as an
                            agent's. The role cannot be safeguards.reviewer. It never covers a plan, or a lane with context
                            overrides. After a person's rejection, only a person can sign off in that role. Any amendment of the
                            lane makes this member review again.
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
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  quorum:
                    description: |-
                      Quorum is how many members must approve. The default is all. Changing it only counts the existing
                      answers again.
                    format: int32
                    maximum: 8
                    minimum: 1
                    type: integer
                  threshold:
                    description: |-
                      Threshold is the lowest score, out of 100, that counts as a member's approval. The default is 70.
                      Changing it makes all members review again.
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
                description: |-
                  Context says where lanes get their context. Context is advisory: a source that is missing or
                  malformed is noted, and stops no lane.
                properties:
                  directives:
                    description: |-
                      Directives names a repository with the team's directives. The default is the directory of the lane's
                      own repository that team_ai_directives in .adlc/init-options.json names.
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
                        description: URL has the same form as in spec.repositories.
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
                        description: |-
                          Embeddings adds vector search. Without it, memories are matched by words and paths only. Prepare
                          runs embed the records, which are stored per model at one byte a dimension (at most 4,096), and the
                          warden embeds queries. The gateway never calls the endpoint. No budget counts the cost.
                        properties:
                          baseURL:
                            description: BaseURL is the endpoint without the final
                              /embeddings. The default is https://api.openai.com/v1.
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
                    description: |-
                      PromptBytes bounds the context in the prompt. The default is 32768. The brief, rules, checks, last
                      failure and directives do not count. Product, System, required sign-offs, Memory and skills share it
                      equally, and what one does not need goes to the others. Each tool always gets a line, and a memory
                      up to 2 KiB or nothing. A cut text ends in [cut], and the last section names what was left out.
                    format: int32
                    maximum: 262144
                    minimum: 4096
                    type: integer
                  systemMap:
                    description: |-
                      SystemMap is the path of a hand-written description of the system in the repository. The default is
                      .lanekeeper/system.md.
                    maxLength: 512
                    type: string
                type: object
              env:
                description: |-
                  Env is added to the environment of setup, the agents and the checks. It overrides the image's
                  variables, CI and the proxy variables, but not those that point an agent CLI at the warden. HOME and
                  names that start with LANE_ are refused. A command's program is looked up on the PATH that the
                  command gets. Changing a variable makes the Evidence of the checks that get it stale.
                items:
                  description: EnvVar is an environment variable.
                  properties:
                    name:
                      description: Name of the variable.
                      maxLength: 128
                      pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                      type: string
                    value:
                      description: 'Value is used literally: neither $NAME nor $(NAME)
                        is expanded. A number needs quotes.'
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
                description: |-
                  Escalations add scenarios, checks or reviewers based on the actual change, whichever scenario the
                  lane declared.
                items:
                  description: Escalation adds requirements based on the actual change.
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
                      description: When says which changes escalate. Every condition
                        that it sets must hold.
                      minProperties: 1
                      properties:
                        dependenciesChanged:
                          description: |-
                            DependenciesChanged holds if the change touches a manifest's dependencies or a lockfile. It also
                            holds for a submodule, any *.lock, and a manifest that Lanekeeper does not or cannot read, such as
                            mix.exs. In package.json and composer.json, layout and keys that choose no package, such as scripts,
                            are ignored. In other manifests, only line ends, blank lines and (except in XML, Gradle and Ruby)
                            whole-line comments are ignored.
                          type: boolean
                        expression:
                          description: |-
                            Expression is a condition in CEL on the variable change, and is type-checked at admission. change
                            has paths, additions, deletions and scenario; in lower case, owners (at the base), addedDependencies
                            and removedDependencies (of manifests, not lockfiles); and files, each with path, status (added,
                            modified or deleted), additions, deletions, and link for a symbolic link or submodule. A rename is a
                            deletion and an addition, and a binary file has no lines. PATH.glob(PATTERN) matches as paths does.
                            The condition also holds if the expression fails, depends on a file that cannot be read, or could
                            cost over 10 million CEL units on this change: many passes over 10,000 files fit, but not every
                            pair.
                          maxLength: 2048
                          type: string
                        ownership:
                          description: |-
                            Ownership is a condition on CODEOWNERS. Crossed holds if the changed files that have owners have
                            none in common. Changed holds if a CODEOWNERS file is added or deleted, or its rules change. Owners
                            come from the first of .github/CODEOWNERS, CODEOWNERS, docs/CODEOWNERS and .gitlab/CODEOWNERS in the
                            base commit, and are compared by name; with no such file, Crossed never holds. At the root or in
                            docs/, the file is read as GitLab's if it has a section, or if the repository has no .github/ and
                            has .gitlab-ci.yml, .gitlab/, or a rule with an exclusion, a role or a nested group; otherwise as
                            GitHub's. A GitLab section that gives every owned file of the change the same owners does not keep
                            other sections from crossing. A link, or a file over 3 MiB, makes Crossed hold for every change, and
                            Changed for any edit to it.
                          enum:
                          - Crossed
                          - Changed
                          type: string
                        paths:
                          description: |-
                            Paths holds if the change touches a matching file, in any letter case. Both sides of a rename count,
                            and so does a link in place of a directory that a pattern names.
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
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              image:
                description: Image is the default for agents and checks.
                maxLength: 512
                type: string
              pace:
                description: |-
                  Pace limits how many lanes run at once. Waiting lanes start in order of arrival. A queued lane keeps
                  its phase, has no deadline and uses no budget. Publishing, probes and verifying a lane that has
                  succeeded never wait.
                properties:
                  dailyCost:
                    description: |-
                      DailyCost caps what the lanes together spend in one day, in UTC. It needs the model's prices. Lanes
                      wait with the reason DailyCostReached or DailyCostReserved. What a deleted lane spent still counts.
                    maxLength: 16
                    pattern: ^[0-9]{1,9}(\.[0-9]{1,6})?$
                    type: string
                  giveWayAfter:
                    description: |-
                      GiveWayAfter is how long a lane that is Blocked or suspended holds those that overlap it. The default
                      is 1h.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1s to 720h, such as 1h
                      rule: duration(self) >= duration('1s') && duration(self) <=
                        duration('720h')
                  maxActive:
                    description: |-
                      MaxActive is how many lanes may run pods at once. Others wait with the reason Queued. A lane gives
                      up its place while it waits for a person or another system, and then queues again.
                    format: int32
                    minimum: 1
                    type: integer
                  maxAwaitingReview:
                    description: |-
                      MaxAwaitingReview is how many lanes may wait for a sign-off. Lanes that have started and not yet
                      reached review count too, so that a burst cannot exceed it. Blocked lanes, and suspended ones that
                      are not in review, do not count. A lane that follows its pull request counts until the merge, and is never
                      held itself. Others wait with the reason ReviewQueueFull.
                    format: int32
                    minimum: 1
                    type: integer
                  overlap:
                    description: |-
                      Overlap is Allow by default. Queue holds a lane while an earlier one with an overlapping scope is
                      open in the same repository. The lane waits with the reason ScopeOverlaps, and does not delay later
                      lanes. A lane with no scope overlaps all others. It then starts from what the last 32 such lanes
                      published, unless that is merged, closed, deleted or in conflict with ref. status.standsOn lists them.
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
                          description: |-
                            Dependencies that may not be added to a manifest or lockfile. An npm alias or Cargo's "package ="
                            counts as the real package only; an npm: or jsr: specifier or a CDN address as the package in it; a
                            tarball or git address as both its key and its package or repository; an override or resolution as
                            its substitute; a Go replace as the replacement too; a variable as each of its values. Python
                            constraints, Maven's managed dependencies, plugins and parents, NuGet's PackageVersion and Update,
                            and Cargo's patch count. Comments, exclusions, version pins in overrides, the project's own name,
                            workspace: entries and go.sum lines with only a /go.mod hash do not.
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
                              Glob is a pattern for paths from the repository's root. ? matches one character, * stays within one
                              directory and ** crosses any number. Wildcards match names that start with a dot. A pattern that
                              matches a directory covers everything below it, so src, /src, ./src/ and src/** mean the same.
                              Braces give at most 256 alternatives.
                            maxLength: 512
                            minLength: 1
                            type: string
                          maxItems: 256
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        reason:
                          description: Reason is shown to the agent or person whose
                            change the rule refuses.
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
                              Glob is a pattern for paths from the repository's root. ? matches one character, * stays within one
                              directory and ** crosses any number. Wildcards match names that start with a dot. A pattern that
                              matches a directory covers everything below it, so src, /src, ./src/ and src/** mean the same.
                              Braces give at most 256 alternatives.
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
                  description: Repository is a git repository and the credentials
                    for it.
                  properties:
                    credentials:
                      description: |-
                        Credentials names a Secret with username and password (and ca.crt, for a private certificate
                        authority), or with ssh-privatekey and known_hosts. The username may be left out unless
                        the host checks it.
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
                      description: |-
                        Forge makes lanes open pull requests and set commit statuses. Without it, a lane only pushes a
                        branch.
                      properties:
                        branches:
                          description: |-
                            Branches lists the target branches, besides the default branch, for which a lane may set the commit
                            status to success. In a name, * stands for anything but a slash. A status set for one branch also
                            shows in pull requests into the others, so list only branches that are protected alike.
                          items:
                            maxLength: 255
                            type: string
                          maxItems: 32
                          type: array
                          x-kubernetes-list-type: atomic
                        buildRepairs:
                          description: |-
                            BuildRepairs is how often the agent is asked to repair a required build that fails on the pull
                            request. The default is 2. A retry renews it.
                          format: int32
                          maximum: 10
                          minimum: 0
                          type: integer
                        credentials:
                          description: |-
                            Credentials names a Secret with token, or with a GitHub App's app-id, private-key and, optionally,
                            installation-id. The default is the password that git pushes with. The Secret may also have ca.crt.
                            Where git has no password for an https:// repository, it uses this token or the App's.
                          properties:
                            name:
                              description: Name of the Secret.
                              maxLength: 253
                              pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                              type: string
                          required:
                          - name
                          type: object
                        merge:
                          description: |-
                            Merge lets Lanekeeper merge the verified commit in this way, once every requirement is met and the
                            forge's own rules allow it. Rebase squashes a branch that has merge commits. By default a person merges. It needs until: Merged.
                          enum:
                          - Merge
                          - Squash
                          - Rebase
                          type: string
                        pipelines:
                          description: |-
                            Pipelines is for GitLab. None declares that the project runs no pipeline for merge requests, so a
                            lane may set its commit status where there is no pipeline. By default, it does that only in a
                            project without CI.
                          enum:
                          - Detect
                          - None
                          type: string
                        pullRequest:
                          description: PullRequest holds settings for the pull requests
                            that lanes open.
                          properties:
                            closeIssue:
                              description: |-
                                CloseIssue makes the merge close the issue in the lane's spec.context.issue.url. By default the pull
                                request only links it.
                              type: boolean
                            draft:
                              description: Draft opens it as a draft, which a person
                                marks as ready.
                              type: boolean
                            labels:
                              description: Labels are added when a pull request is
                                opened.
                              items:
                                maxLength: 50
                                minLength: 1
                                type: string
                              maxItems: 16
                              type: array
                              x-kubernetes-list-type: atomic
                            reviewers:
                              description: Reviewers are asked for a review when a
                                pull request is opened. Each is a login, or ORGANISATION/TEAM.
                              items:
                                maxLength: 255
                                minLength: 1
                                type: string
                              maxItems: 15
                              type: array
                              x-kubernetes-list-type: atomic
                          type: object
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
                        roles:
                          description: 'Roles says whose approval on the forge is
                            a sign-off. It needs until: Merged.'
                          items:
                            description: ForgeRole names the people on a forge who
                              hold a role.
                            properties:
                              name:
                                description: Name is a role that a rule requires,
                                  or maintainer.
                                maxLength: 40
                                pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                                type: string
                              teams:
                                description: |-
                                  Teams are each ORGANISATION/TEAM, or a group's full path on GitLab. The forge's token must be able to
                                  read their members.
                                items:
                                  maxLength: 255
                                  type: string
                                maxItems: 8
                                type: array
                                x-kubernetes-list-type: atomic
                              users:
                                description: Users are logins on the forge.
                                items:
                                  maxLength: 255
                                  type: string
                                maxItems: 64
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - name
                            type: object
                          maxItems: 32
                          type: array
                          x-kubernetes-list-map-keys:
                          - name
                          x-kubernetes-list-type: map
                        type:
                          description: Type of the forge. GitHub includes GitHub Enterprise.
                          enum:
                          - GitHub
                          - GitLab
                          - Gitea
                          type: string
                        until:
                          description: |-
                            Until says when a lane ends. With Opened, the default, it opens its pull request once it is signed
                            off, and ends. With Merged, it opens it once the checks have passed, takes reviews and failed builds
                            from there, and ends when the pull request is merged or closed.
                          enum:
                          - Opened
                          - Merged
                          type: string
                        url:
                          description: |-
                            URL of the forge's API, such as https://git.example.com/api/v4. The default is api.github.com, or
                            /api/v3, /api/v4 or /api/v1 on the repository's host.
                          maxLength: 512
                          type: string
                        users:
                          description: |-
                            Users gives the name in the cluster of each login. An approval by a login that is not here does not
                            count, because it could be a requester's.
                          items:
                            description: ForgeUser gives a login's name in the cluster.
                            properties:
                              login:
                                description: Login is the name on the forge, or *
                                  for all that are not listed.
                                maxLength: 255
                                minLength: 1
                                type: string
                              user:
                                description: User is the name in the cluster. A *
                                  in it stands for the login, as in *@example.com.
                                maxLength: 253
                                minLength: 1
                                type: string
                            required:
                            - login
                            - user
                            type: object
                          maxItems: 256
                          type: array
                          x-kubernetes-list-map-keys:
                          - login
                          x-kubernetes-list-type: map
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
                        SigningKey names a Secret whose ssh-privatekey signs published commits. The Secret's optional keys
                        name and email set the committer. The key must have no passphrase, and is mounted only in the
                        publish pod. The commit that merges several dependencies is not signed, nor is one that the branch
                        already holds with the same tree and parents.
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
                        URL is an https://, ssh:// or user@host:path address, with no password in it. URLs that differ only
                        in scheme, user, default port, letter case or .git name the same repository.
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
                        ServiceAccounts that may decide in this role, each as NAME in this workspace or as NAMESPACE/NAME.
                        They still need the verb signoff. List only accounts that lane authors cannot impersonate.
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
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              safeguards:
                description: |-
                  Safeguards require a sign-off for a change that could weaken its own verification, such as one that
                  deletes tests. All are on by default.
                properties:
                  disable:
                    description: |-
                      Disable lists the safeguards to turn off. CI covers .ci/ and the usual paths of GitHub Actions,
                      GitLab, Gitea, Forgejo, CircleCI, Jenkins, Azure Pipelines, Buildkite, Travis, Drone, Bitbucket and
                      Tekton. AgentInstructions covers, at any depth, AGENTS.md, AGENTS.override.md, CLAUDE.md,
                      CLAUDE.local.md, GEMINI.md, .agents/, .claude/, .codex/, .gemini/, .cline*, .cursor*, .mcp.json,
                      Copilot's instructions, prompts and agents, .lanekeeper/, .sprintloop/, and .adlc/ outside
                      .adlc/drafts/. ChangedTests covers passing only with the change's versions of existing tests,
                      DeletedTests a test that is missing or skipped, WeakenedTests one that proves less, TestAwareCode a
                      program that can tell that it is tested, and CheckDefinition what a check runs. A test file is
                      source code named like a_test.go, a.spec.ts, test_a.py or ATest.java, or below test/, tests/, spec/,
                      __tests__/ or e2e/. Fixtures, snapshots and mocks go with the tests.
                    items:
                      description: Safeguard is a way in which a change could weaken
                        its own verification.
                      enum:
                      - CI
                      - CodeOwners
                      - AgentInstructions
                      - ChangedTests
                      - DeletedTests
                      - WeakenedTests
                      - TestAwareCode
                      - CheckDefinition
                      - Uncovered
                      type: string
                    maxItems: 9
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
                description: Sandbox configures the pods that a lane runs in.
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
                      NetworkIsolation is Required by default: a lane blocks if its pod is not isolated from the network
                      within 30 seconds. BestEffort runs it anyway.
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
                          description: URL is the registry's base URL. The token is
                            added to GET and HEAD requests for paths below it.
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
                description: |-
                  Scan tunes the search, in added lines and in the agent's report, for what must not be published. It
                  always looks for secrets and for SQL built by concatenation.
                properties:
                  allow:
                    description: |-
                      Allow lists findings to ignore as false alarms. A file or comment in the repository cannot suppress
                      a finding.
                    items:
                      description: ScanAllowance ignores the findings that match every
                        field that it sets.
                      properties:
                        fingerprint:
                          description: |-
                            Fingerprint is the one that the finding shows. It covers the rule, the file and the match, so it
                            survives a move to another line, but not to another file.
                          maxLength: 64
                          minLength: 1
                          type: string
                        paths:
                          description: |-
                            Paths match the file that the finding is in. An entry with paths never applies to the report or the
                            commit message.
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
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                        reason:
                          description: Reason explains the entry to readers of the
                            contract.
                          maxLength: 512
                          type: string
                        rule:
                          description: Rule is the rule's name, as the finding shows
                            it.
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
                    description: Patterns are additional regular expressions to look
                      for.
                    items:
                      description: ScanPattern is a regular expression that the scan
                        looks for.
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
                    x-kubernetes-list-map-keys:
                    - name
                    x-kubernetes-list-type: map
                  terms:
                    description: |-
                      Terms are words to find in any letter case, such as real names and internal identifiers. Character
                      width, Unicode normalisation and the white space between words are ignored. Acme matches ACME_URL
                      and newAcmeClient, but not acmes or acme2; a capital starts a word only for terms of four letters or
                      more. In Japanese, Chinese, Korean, Thai, Lao, Khmer and Burmese, a term matches inside longer text.
                      Terms of two or three letters occur by chance in binary files: allow those by paths.
                    items:
                      maxLength: 128
                      minLength: 2
                      type: string
                    maxItems: 1024
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              scenarios:
                description: Scenarios are the kinds of change. The first is the default
                  for a lane that declares none.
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
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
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
                    description: Env is added to the contract's env, and takes precedence
                      where both set a name.
                    items:
                      description: EnvVar is an environment variable.
                      properties:
                        name:
                          description: Name of the variable.
                          maxLength: 128
                          pattern: ^[A-Za-z_][A-Za-z0-9_]*$
                          type: string
                        value:
                          description: 'Value is used literally: neither $NAME nor
                            $(NAME) is expanded. A number needs quotes.'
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
                  description: Skip skips the checks for a change that cannot affect
                    them, such as one to docs.
                  properties:
                    except:
                      description: Except names the checks that still run.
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
                      description: |-
                        Paths are the files that need no checks. Checks are skipped only if every changed file matches the
                        paths of some skip rule.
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
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - name
                  - paths
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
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
                description: Memory tells clients where to read the workspace's memory.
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
                description: Spend is what the contract's lanes spent in a day. It
                  is set only if pace.dailyCost is.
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
                    description: Lanes lists the lanes that spent most, including
                      deleted ones.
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
