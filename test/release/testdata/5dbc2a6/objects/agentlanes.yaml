- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:31:04Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: acting
    namespace: e2e-m2h7m
    uid: 6feced65-3194-46ed-a222-2ccf8087238f
  spec:
    brief: Keep sessions out of cookies.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: 43QN7CK6V26R5WKZ223L5G5V7X
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      costOnDay: "0.15"
      day: "2027-01-02"
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
      phaseSince: "2027-01-02T07:31:17Z"
      runTerms: sha256:3f8cf392642fba6b8845457dbabbc21573bb4396c20a8d6fc90dc6b9fea52153
      sequence: 2
      slot: Active
      ticket: "6993"
    conditions:
    - lastTransitionTime: "2027-01-02T07:31:04Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:31:04Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:31:04Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:31:04Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:31:04Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:4d952408fc5fefa20af02310bc2c0000d036aa23f235a8773b17ed643c091bf1
        name: 1/context.json
      definition: sha256:4c9195b0369f81aeb7d8dfd018519336b4825ab36350abf4c2e345ff59ee54f9
      retrieved:
      - mem-f1a8aa5318
      - mem-3f0f8eb5af
      - mem-c1cc7424e1
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    evidence: 0/10
    history:
    - endTime: "2027-01-02T07:31:17Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: acting-172956e3-1-prepare
      podUID: 15da772b-f45e-48ea-95c7-a6c0dfc1563a
      sequence: 1
      startTime: "2027-01-02T07:31:04Z"
      step: prepare
    observedGeneration: 1
    phase: Acting
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - name: policy
      state: Pending
      type: Policy
      why: policy applies to every change
    - name: lint
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: layers
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: test
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: devices
      state: Pending
      type: External
      why: depends on the change, which policy has yet to judge
    - name: scan/security
      state: Pending
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      state: Pending
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/maintainer
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/security
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    run:
      activity:
        usage:
          cost: "0.15"
          inputTokens: 100
          outputTokens: 10
          requests: 1
      attempt: 1
      pod: acting-172956e3-2-agent
      podUID: db04835a-48b5-4d78-bb5e-3c24ff45d9a5
      sequence: 2
      startTime: "2027-01-02T07:31:17Z"
      step: agent
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
    waitingFor: the agent
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:26:58Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: blocked
    namespace: e2e-m2h7m
    uid: 5f17b8e1-8783-4e77-a2b3-7ab4930fe7b0
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: BLUITMWQNY2STQQ5QRU5QDWNCP
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:759a0d300981fcecd475298832b2df3a1190b49c70074ebd549c4bc92d4606cf
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
      obstacle:
        message: Which port is free?
        reason: AgentAsked
        terms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      phaseSince: "2027-01-02T07:28:53Z"
      resumePhase: Acting
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 2
      ticket: "5200"
    change:
      digest: sha256:5e1bd0870ce6ca9caa720fa259451171f7b931cdf842957565bad2325f744516
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:26:59Z"
      message: 'the agent asks: Which port is free?; amend the lane, or to answer,
        annotate the lane with lanekeeper.dev/retry'
      observedGeneration: 1
      reason: AgentAsked
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:26:59Z"
      message: 'the agent asks: Which port is free?; amend the lane, or to answer,
        annotate the lane with lanekeeper.dev/retry'
      observedGeneration: 1
      reason: AgentAsked
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:28:53Z"
      message: 'the agent asks: Which port is free?; amend the lane, or to answer,
        annotate the lane with lanekeeper.dev/retry'
      observedGeneration: 1
      reason: AgentAsked
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:28:53Z"
      message: 'the agent asks: Which port is free?; amend the lane, or to answer,
        annotate the lane with lanekeeper.dev/retry'
      observedGeneration: 1
      reason: AgentAsked
      status: "True"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:26:59Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:d2c9f801cf4d849412dbab39936b1b8fe96c7a6feb4cf6d82d39bc2ae520bab9
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:8fd454fdb759fc6923323ad4d76b45fe6300a8fd07ad5e2cf230447ef39673cd
      name: 2/change.patch
    evidence: 0/10
    history:
    - endTime: "2027-01-02T07:27:27Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: blocked-3d7b1f46-1-prepare
      podUID: f98f5adb-3831-4b07-acb2-40973843662b
      sequence: 1
      startTime: "2027-01-02T07:26:59Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:8fd454fdb759fc6923323ad4d76b45fe6300a8fd07ad5e2cf230447ef39673cd
        name: 2/change.patch
      endTime: "2027-01-02T07:28:53Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:dce4af3e0c340b998a62228f0be6a0a8cad589ab3d8464d6151199f49fb42c81
        name: 2/agent.log
      message: 'the agent asked: Which port is free?'
      outcome: Interrupted
      pod: blocked-3d7b1f46-2-agent
      podUID: dab56dbe-b3a4-4dba-8410-47812ac541a0
      prompt:
        digest: sha256:5d0598818486b333955cacfc4bd1a46c6e546f110780b2bf433694ca2ecfb872
        name: 2/prompt.md
      report:
        digest: sha256:b327923079f0a1e1597ca21c6bf091014778eecadedf8337abe91b1e4ea9f41f
        name: 2/report.md
      revision: 46774daa082044f61a09c8b510ed8ef4
      sequence: 2
      startTime: "2027-01-02T07:27:27Z"
      step: agent
    observedGeneration: 1
    phase: Blocked
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - name: policy
      state: Pending
      type: Policy
      why: policy applies to every change
    - name: lint
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: layers
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: test
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: devices
      state: Pending
      type: External
      why: depends on the change, which policy has yet to judge
    - name: scan/security
      state: Pending
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      state: Pending
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/maintainer
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/security
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    revision: 46774daa082044f61a09c8b510ed8ef4
    tree: 6d83d559ae843c3a79aeeebe8844372429bbada5
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 43
    waitingFor: 'an answer: Which port is free?'
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      bypass.lanekeeper.dev/lint: 5a2aa7c5355f8df9ee40e08e8dcc6dbc The shop is down.
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"],"entries":[{"kind":"bypass","subject":"lint","revision":"5a2aa7c5355f8df9ee40e08e8dcc6dbc","note":"The
        shop is down.","author":"on-call","time":"2027-01-02T07:30:38Z"},{"kind":"verify","revision":"5a2aa7c5355f8df9ee40e08e8dcc6dbc","note":"1","author":"requester","time":"2027-01-02T07:30:54Z"}]}'
      lanekeeper.dev/verify: "1"
    creationTimestamp: "2027-01-02T07:26:56Z"
    generation: 1
    name: bypassed
    namespace: e2e-m2h7m
    uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: WMTMPPJHRPMRHBAJ4ULITBBBQU
      namespace: lanekeeper-system
    attempts: 2
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:b8efb976668f9a90810f7c71551631cfdf432a4879834166dde20bb3a579fa24
        name: 5/account.json
      costOnDay: "0.30"
      day: "2027-01-02"
      decisions: 2
      endedAttempts: 2
      failure:
        attempt: 2
        fingerprint: c15a89fea8dce015a1824bee127c5049
        repeats: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 12
      phaseSince: "2027-01-02T07:30:51Z"
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 10
      ticket: "5164"
      verifyAfter: 9
    branch: lanekeeper/e2e-m2h7m/bypassed
    change:
      digest: sha256:1fa61e983c11fe73d4c486128ff524d63da198d61f56651ccd54e7f8c938d96d
      name: 5/change.bundle
    commit: 1a8f73240b8bea18dc32ec1d6cdb4b45476e6263
    conditions:
    - lastTransitionTime: "2027-01-02T07:30:51Z"
      message: pushed revision 5a2aa7c5355f8df9ee40e08e8dcc6dbc to lanekeeper/e2e-m2h7m/bypassed
      observedGeneration: 1
      reason: Published
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:30:51Z"
      message: pushed revision 5a2aa7c5355f8df9ee40e08e8dcc6dbc to lanekeeper/e2e-m2h7m/bypassed
      observedGeneration: 1
      reason: Published
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:30:51Z"
      message: pushed revision 5a2aa7c5355f8df9ee40e08e8dcc6dbc to lanekeeper/e2e-m2h7m/bypassed
      observedGeneration: 1
      reason: Published
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:30:38Z"
      message: pushed revision 5a2aa7c5355f8df9ee40e08e8dcc6dbc to lanekeeper/e2e-m2h7m/bypassed
      observedGeneration: 1
      reason: Published
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:30:55Z"
      message: lint failed for revision 5a2aa7c5355f8df9ee40e08e8dcc6dbc
      observedGeneration: 1
      reason: CheckFailed
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:3dfb6055c21b958a04c1d462bd9a8d5e3d39e8cc2d156e31ea29442a8096573d
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
      remembered: true
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:ef69ed9cfd249fc05fb0fcb6510e770b7f85d4a6d9c471d92b724a41f02252f2
      name: 5/change.patch
    evidence: 1/6
    history:
    - endTime: "2027-01-02T07:27:47Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: bypassed-4f8e4d03-1-prepare
      podUID: 763ae2af-7d73-420b-9798-a1f2c9f78a9f
      sequence: 1
      startTime: "2027-01-02T07:26:56Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:441e379446b5fc11fee6843f0d3551f58c2860323d36ede5b2def1fdfcce6343
        name: 2/change.patch
      endTime: "2027-01-02T07:28:59Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:00ac3e3894ef755bd5107ec44ab1345a56c5f46da2c74ed1237e1f4ff86dc5f0
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: bypassed-4f8e4d03-2-agent
      podUID: b6a5f867-f6b6-4fb4-b2e3-01e5464568ab
      prompt:
        digest: sha256:5d0598818486b333955cacfc4bd1a46c6e546f110780b2bf433694ca2ecfb872
        name: 2/prompt.md
      report:
        digest: sha256:8c2fcbed9cd82af7772c807161c26a1f531edb0cd066b449615736826325f5ef
        name: 2/report.md
      revision: 78edfb538f460a420495a9127835b2c3
      sequence: 2
      startTime: "2027-01-02T07:27:47Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:29:50Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint failed
      outcome: Completed
      pod: bypassed-4f8e4d03-3-verify
      podUID: 20d2f38c-d224-49b5-9f94-b76d13f73513
      revision: 78edfb538f460a420495a9127835b2c3
      sequence: 3
      startTime: "2027-01-02T07:28:59Z"
      step: verify
    - attempt: 1
      endTime: "2027-01-02T07:30:17Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:9951d5e55739da5e3eec0faa3ce67ba200757c91033f4937d2b9da9df3c23734
        name: 4/check-lint.log
      message: lint passes on the base
      outcome: Completed
      pod: bypassed-4f8e4d03-4-baseline
      podUID: f1c0f5c3-4c71-4afa-af00-b30261b71f62
      revision: 78edfb538f460a420495a9127835b2c3
      sequence: 4
      startTime: "2027-01-02T07:29:50Z"
      step: baseline
    - attempt: 2
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:ef69ed9cfd249fc05fb0fcb6510e770b7f85d4a6d9c471d92b724a41f02252f2
        name: 5/change.patch
      endTime: "2027-01-02T07:30:30Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:429cbd1d28a62cdccb61e076955852ec23f406f9e60326bc79c066f6f5eb0777
        name: 5/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: bypassed-4f8e4d03-5-agent
      podUID: d9f67034-bbb8-4283-9ea3-01622334e825
      prompt:
        digest: sha256:18276316252cf7d73883ef6b86651ff3a3b3e7909a94003f40683db3a8b4d601
        name: 5/prompt.md
      report:
        digest: sha256:8c2fcbed9cd82af7772c807161c26a1f531edb0cd066b449615736826325f5ef
        name: 5/report.md
      revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
      sequence: 5
      startTime: "2027-01-02T07:30:17Z"
      step: agent
    - attempt: 2
      endTime: "2027-01-02T07:30:38Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint failed
      outcome: Completed
      pod: bypassed-4f8e4d03-6-verify
      podUID: 8d42eeea-eeef-4c9e-b2c3-29b877895142
      revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
      sequence: 6
      startTime: "2027-01-02T07:30:30Z"
      step: verify
    - attempt: 2
      endTime: "2027-01-02T07:30:46Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, layers passed, test passed, scan/security passed, scan/report
        passed
      outcome: Completed
      pod: bypassed-4f8e4d03-8-verify
      podUID: 5ff18096-d8d8-4de6-a0a7-1f2ac6a931bd
      revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
      sequence: 8
      startTime: "2027-01-02T07:30:38Z"
      step: verify
    - attempt: 2
      endTime: "2027-01-02T07:30:51Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pushed revision 5a2aa7c5355f8df9ee40e08e8dcc6dbc to lanekeeper/e2e-m2h7m/bypassed
      outcome: Completed
      pod: bypassed-4f8e4d03-9-publish
      podUID: dbd61b91-3da5-4491-a524-07a6692f8405
      revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
      sequence: 9
      startTime: "2027-01-02T07:30:46Z"
      step: publish
    - attempt: 2
      endTime: "2027-01-02T07:31:04Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint failed
      outcome: Completed
      pod: bypassed-4f8e4d03-10-verify
      podUID: 0ba8553b-b053-47a0-8744-bb5658b8506d
      revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
      sequence: 10
      startTime: "2027-01-02T07:30:55Z"
      step: verify
    observedGeneration: 1
    phase: Succeeded
    record:
      decisions: 2
      digest: sha256:3423aaf53a1993adf4ff14e7f762bb6e2bb868ae99d57927016ec8fd6e644816
      time: "2027-01-02T07:31:05Z"
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: bypassed-4f8e4d03-10-policy
      name: policy
      sequence: 10
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: bypassed-4f8e4d03-10-lint
      name: lint
      sequence: 10
      state: Failed
      type: Check
      why: the contract asks for it on every change
    - name: layers
      sequence: 10
      state: Pending
      type: Check
      why: the contract asks for it on every change
    - name: test
      sequence: 10
      state: Pending
      type: Check
      why: the contract asks for it on every change
    - name: devices
      state: Skipped
      type: External
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    - name: scan/security
      sequence: 10
      state: Pending
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      sequence: 10
      state: Pending
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/security
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    tree: 4849385d62c58ffcc939b083c9183dc053600e51
    usage:
      cost: "0.30"
      inputTokens: 200
      outputTokens: 20
      requests: 2
      seconds: 43
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:27:03Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: committee
    namespace: e2e-m2h7m
    uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo2.git
  status:
    artifacts:
      key: DAKQ6L4FANWR7KSW76GYA5J7PT
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 3e9651ab3a068245499b400944a8c909503efe5e
    bookkeeping:
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo2
          uid: 2538704c-8122-4e9f-aa31-44e9ddec7c78
        evidence: 7
      phaseSince: "2027-01-02T07:29:20Z"
      runTerms: sha256:771569c5dfc39165d698e632ed3df604862a1e5042d8e5f9f82af4f78bbf5571
      seats:
      - definition: sha256:a9ac4383c4f541679581c67001516da8c8f174ef26a35a28e2bc04bd5fd3fa6d
        member: safety
        sequence: 4
      sequence: 4
      ticket: "5253"
      waitSince: "2027-01-02T07:30:04Z"
    change:
      digest: sha256:46bcfae5a2086ff5491a1572da6cb0971fe4301e8b8d569f4adb85cd441ffdba
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:27:04Z"
      message: revision b5308429b101fa8df1c38c075763786f passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:27:04Z"
      message: revision b5308429b101fa8df1c38c075763786f passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:27:04Z"
      message: revision b5308429b101fa8df1c38c075763786f passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:27:04Z"
      message: revision b5308429b101fa8df1c38c075763786f passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:29:20Z"
      message: every check that applies holds for revision b5308429b101fa8df1c38c075763786f
      observedGeneration: 1
      reason: Verified
      status: "True"
      type: Verified
    context:
      bundle:
        digest: sha256:d48a064c9a97a308673051ce70255b0dc448e2c4c73e7f22e018bbc50505373b
        name: 1/context.json
      definition: sha256:c1812da73f54f96150e3cdf8bc5a9ffba8dce26d5ab7777e1c0f18654218a720
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo2
    diff:
      digest: sha256:b87e2a252881f1e782e662f5884c9921356bc8f9e45f4e136ff185219c871251
      name: 2/change.patch
    evidence: 6/7
    history:
    - endTime: "2027-01-02T07:27:35Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 3e9651ab3a068245499b400944a8c909503efe5e
      outcome: Completed
      pod: committee-e20775c3-1-prepare
      podUID: b689c1b5-8a12-4380-932e-3e962fe49d5b
      sequence: 1
      startTime: "2027-01-02T07:27:04Z"
      step: prepare
    - attempt: 1
      baseCommit: 3e9651ab3a068245499b400944a8c909503efe5e
      diff:
        digest: sha256:b87e2a252881f1e782e662f5884c9921356bc8f9e45f4e136ff185219c871251
        name: 2/change.patch
      endTime: "2027-01-02T07:28:42Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:ac49ad26e36445761a6805fb6e7106f963d892d1b7dc3e273fa68b5e44cd20b8
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: committee-e20775c3-2-agent
      podUID: 315bc392-120b-42b5-83fa-31f23b4b485a
      prompt:
        digest: sha256:38f9d5c209b580e78d557110a9a22a4bfe99fd666f161832cf383de34b48cc75
        name: 2/prompt.md
      revision: b5308429b101fa8df1c38c075763786f
      sequence: 2
      startTime: "2027-01-02T07:27:35Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:29:20Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, test passed, scan/security passed, scan/report passed
      outcome: Completed
      pod: committee-e20775c3-3-verify
      podUID: 7b5a1a1c-03e8-4abb-a950-bbb23513a015
      revision: b5308429b101fa8df1c38c075763786f
      sequence: 3
      startTime: "2027-01-02T07:28:42Z"
      step: verify
    - attempt: 1
      endTime: "2027-01-02T07:30:04Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:a7c7e0e10f6f4b3452505771d4509a23694a52c65ddb491df055f595f3e31317
        name: 4/agent.log
      member: safety
      message: Reviewer safety (the agent critic) scored 90 of 100, with 0 findings;
        approval takes 70.
      outcome: Completed
      pod: committee-e20775c3-4-review
      podUID: 9405b96a-b841-4c7e-822a-b539f8d94d9a
      prompt:
        digest: sha256:fe8bdd9ca11de376c0cf72f162b8bf9324088dfe1f5979b667363065ed53f909
        name: 4/prompt.md
      report:
        digest: sha256:e3965902364906cf02320fb39887a43daf14ea0735ec9bedb18c495650511b2e
        name: 4/report.md
      revision: b5308429b101fa8df1c38c075763786f
      sequence: 4
      startTime: "2027-01-02T07:29:20Z"
      step: review
    observedGeneration: 1
    phase: Reviewing
    repository: https://10.90.0.10/e2e-m2h7m-repo2.git
    requirements:
    - evidence: committee-e20775c3-3-policy
      name: policy
      sequence: 3
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: committee-e20775c3-3-test
      name: test
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: committee-e20775c3-3-scan.security
      name: scan/security
      sequence: 3
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: committee-e20775c3-3-scan.report
      name: scan/report
      sequence: 3
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - evidence: committee-e20775c3-4-171aa9-committee
      name: review/committee
      sequence: 4
      state: Passed
      type: Review
      why: 1 of 1 reviewer agent must give a score of 70 or more
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: rule repo2/require[0] applies to every change, such as done.txt
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - evidence: committee-e20775c3-4-signoff.security
      name: signoff/security
      state: Passed
      type: SignOff
      why: signed off by the agent critic, not a person; rule repo2/require[1] applies
        to every change, such as done.txt
    revision: b5308429b101fa8df1c38c075763786f
    tree: 285e1e0fddd58adcd2dbd51bd1a3eaadfede174f
    usage:
      seconds: 37
    waitingFor: sign-off by lead
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:26:59Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: external
    namespace: e2e-m2h7m
    uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    scenario: hardware
  status:
    artifacts:
      key: 4KVBKL45SKQ2LL52QNIRZPLDLA
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:4134529062d2928a3859c9f219713ee983819561ef09b27177b06386c4c9aacd
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 6
      phaseSince: "2027-01-02T07:29:03Z"
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 4
      ticket: "5209"
    change:
      digest: sha256:55b7b687a39347fc628aab3cc169c2ac6e66e46e6180821d845dfd30d33dedfd
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:27:00Z"
      message: revision 47ffb843b9f450bcd77161adaae8f39b waits for another system
        to attest devices
      observedGeneration: 1
      reason: AwaitingExternalCheck
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:27:00Z"
      message: revision 47ffb843b9f450bcd77161adaae8f39b waits for another system
        to attest devices
      observedGeneration: 1
      reason: AwaitingExternalCheck
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:27:00Z"
      message: revision 47ffb843b9f450bcd77161adaae8f39b waits for another system
        to attest devices
      observedGeneration: 1
      reason: AwaitingExternalCheck
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:27:00Z"
      message: revision 47ffb843b9f450bcd77161adaae8f39b waits for another system
        to attest devices
      observedGeneration: 1
      reason: AwaitingExternalCheck
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:27:00Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:adf0974ee5099a0cf76aab9db9b56bf6d937cd8aaec395acfc0801ac88d36d99
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:b1863c64792b4bc22abc2763f2ee3b4e48938fe61dd72bf25fbb0963b78a8dbe
      name: 2/change.patch
    evidence: 6/7
    history:
    - endTime: "2027-01-02T07:28:11Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: external-bfd04a22-1-prepare
      podUID: 18c49d14-2e1d-40b9-993f-11c9086ff8fb
      sequence: 1
      startTime: "2027-01-02T07:27:00Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:b1863c64792b4bc22abc2763f2ee3b4e48938fe61dd72bf25fbb0963b78a8dbe
        name: 2/change.patch
      endTime: "2027-01-02T07:29:03Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:b5b01c8c4f3cc61d2c032cb51b59c9822fed3d91668e0309419791c905626c11
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: external-bfd04a22-2-agent
      podUID: 58cf7292-3b60-4122-b681-d984d24d4976
      prompt:
        digest: sha256:5d0598818486b333955cacfc4bd1a46c6e546f110780b2bf433694ca2ecfb872
        name: 2/prompt.md
      report:
        digest: sha256:0f6ae88e87129d27c2646224f2e202f5fa166b953fcdd3f68cea5fc05d0e7a7a
        name: 2/report.md
      revision: 47ffb843b9f450bcd77161adaae8f39b
      sequence: 2
      startTime: "2027-01-02T07:28:11Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:29:59Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: external-bfd04a22-3-verify
      podUID: af75f6c9-a430-4e6a-9cee-5a1ae2144e75
      revision: 47ffb843b9f450bcd77161adaae8f39b
      sequence: 3
      startTime: "2027-01-02T07:29:03Z"
      step: verify
    observedGeneration: 1
    phase: Verifying
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: external-bfd04a22-3-policy
      name: policy
      sequence: 3
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: external-bfd04a22-3-lint
      name: lint
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: external-bfd04a22-3-layers
      name: layers
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: external-bfd04a22-3-test
      name: test
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: external-bfd04a22-4-devices
      name: devices
      sequence: 4
      since: "2027-01-02T07:29:59Z"
      state: Running
      type: External
      why: the lane's scenario is hardware
    - evidence: external-bfd04a22-3-scan.security
      name: scan/security
      sequence: 3
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: external-bfd04a22-3-scan.report
      name: scan/report
      sequence: 3
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/security
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    revision: 47ffb843b9f450bcd77161adaae8f39b
    tree: b69902f190b65bc4c8d515117ca08f1264caee2b
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 33
    waitingFor: the external check devices
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:26:56Z"
    generation: 1
    name: failed
    namespace: e2e-m2h7m
    uid: cd955f4e-40ec-4e6e-aa9b-13284747dc04
  spec:
    head: bad
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: 24BJCXNFVBD2SEMXINYDDSXUJN
      namespace: lanekeeper-system
    attempts: 0
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 1
      phaseSince: "2027-01-02T07:29:25Z"
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 3
      ticket: "5168"
    change:
      digest: sha256:51c2ddce8a129ae3f1881a2b23abdc80bc7623e69ab5f36f8a63e0e47460dae4
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:29:25Z"
      message: 'policy failed: Step 1 of 6 failed: policy found 1 violation.'
      observedGeneration: 1
      reason: RequirementFailed
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:26:56Z"
      message: 'policy failed: Step 1 of 6 failed: policy found 1 violation.'
      observedGeneration: 1
      reason: RequirementFailed
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:29:25Z"
      message: 'policy failed: Step 1 of 6 failed: policy found 1 violation.'
      observedGeneration: 1
      reason: RequirementFailed
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:29:25Z"
      message: 'policy failed: Step 1 of 6 failed: policy found 1 violation.'
      observedGeneration: 1
      reason: RequirementFailed
      status: "True"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:26:56Z"
      message: policy failed for revision 6368161af7a11a77be713a152f0e3cfb
      observedGeneration: 1
      reason: CheckFailed
      status: "False"
      type: Verified
    context:
      remembered: true
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:38bdaf3a75ea94ae01f74a7dbf1384d9dd5c92b0e718067d8185031b7cdbd6f9
      name: 2/change.patch
    evidence: 0/5
    headCommit: 3fd38a3ea69f23fb9b07f0f08184b365c561314f
    history:
    - endTime: "2027-01-02T07:27:14Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: 'resolving "HEAD": git ls-remote: fatal: unable to access ''https://10.90.0.10/e2e-m2h7m-repo1.git/'':
        HTTP/2 stream 1 was not closed cleanly before end of the underlying stream'
      outcome: Error
      pod: failed-b509b7f9-1-prepare
      podUID: 16ff983c-ebed-4ff6-9059-8bee80911c1e
      sequence: 1
      startTime: "2027-01-02T07:26:56Z"
      step: prepare
    - baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:38bdaf3a75ea94ae01f74a7dbf1384d9dd5c92b0e718067d8185031b7cdbd6f9
        name: 2/change.patch
      endTime: "2027-01-02T07:28:46Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: failed-b509b7f9-2-prepare
      podUID: 4bafa83d-3766-416f-86f8-f611cbb8be74
      revision: 6368161af7a11a77be713a152f0e3cfb
      sequence: 2
      startTime: "2027-01-02T07:27:16Z"
      step: prepare
    - endTime: "2027-01-02T07:29:25Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy failed
      outcome: Completed
      pod: failed-b509b7f9-3-verify
      podUID: 4286e743-f940-4505-8723-4c2bd616d638
      revision: 6368161af7a11a77be713a152f0e3cfb
      sequence: 3
      startTime: "2027-01-02T07:28:46Z"
      step: verify
    observedGeneration: 1
    phase: Failed
    record:
      digest: sha256:9bd690288aba72baaf907b551d7467089b6c650916bb7d65724394a7bceb75ae
      time: "2027-01-02T07:29:41Z"
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: failed-b509b7f9-3-policy
      name: policy
      sequence: 3
      state: Failed
      type: Policy
      why: policy applies to every change
    - name: lint
      sequence: 3
      state: Pending
      type: Check
      why: the contract asks for it on every change
    - name: layers
      sequence: 3
      state: Pending
      type: Check
      why: the contract asks for it on every change
    - name: test
      sequence: 3
      state: Pending
      type: Check
      why: the contract asks for it on every change
    - name: devices
      state: Skipped
      type: External
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    - name: scan/security
      sequence: 3
      state: Pending
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      state: Skipped
      type: Report
      why: this lane runs no agent
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/security
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    revision: 6368161af7a11a77be713a152f0e3cfb
    tree: 3825956ae6797cf340ff00c1bd474d896ddaaf2a
    usage:
      seconds: 6
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/cancel: Not now.
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester","oidc:developer"],"entries":[{"kind":"cancel","revision":"60615bc8e0b609f4484b277d3b841334","note":"Not
        now.","author":"requester","time":"2027-01-02T07:30:58Z"}]}'
    creationTimestamp: "2027-01-02T07:26:57Z"
    generation: 1
    labels:
      ci.lanekeeper.dev/attempt: "1"
      ci.lanekeeper.dev/run: "100"
    name: issue-12-0b7d92bd21
    namespace: e2e-m2h7m
    uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
  spec:
    brief: |-
      Greet the customer

      Do what the issue asks: https://git.example.com/acme/shop/issues/12
    context:
      issue:
        text: |-
          Greet the customer

          Say hello.
        url: https://git.example.com/acme/shop/issues/12
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requestedFor: oidc:developer
  status:
    artifacts:
      key: RLKQN4BQ5LCV7S7WSOBCAZMZPR
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:c1bc2021e8e9efa60e4dab493c4971abc5fb34d152716eac50c636f21beb0e1e
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      decisions: 1
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 6
      phaseSince: "2027-01-02T07:30:59Z"
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 3
      ticket: "5179"
    change:
      digest: sha256:ac5211fa88511aed5ba478ccc02af3e9380abc7875b8b7359477b7aff02dbe1e
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:30:59Z"
      message: 'requester cancelled the lane: Not now.'
      observedGeneration: 1
      reason: Cancelled
      status: "False"
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:26:57Z"
      message: 'requester cancelled the lane: Not now.'
      observedGeneration: 1
      reason: Cancelled
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:30:59Z"
      message: 'requester cancelled the lane: Not now.'
      observedGeneration: 1
      reason: Cancelled
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:30:59Z"
      message: 'requester cancelled the lane: Not now.'
      observedGeneration: 1
      reason: Cancelled
      status: "True"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:30:04Z"
      message: every check that applies holds for revision 60615bc8e0b609f4484b277d3b841334
      observedGeneration: 1
      reason: Verified
      status: "True"
      type: Verified
    context:
      bundle:
        digest: sha256:eada1d43735407a13776578815586fb0af186bc0ace97ba931995e7e536bb4ea
        name: 1/context.json
      definition: sha256:29c40715f3ebfd32d9520938a844c87038ce100ea782d7aafec84e800f2c6965
      remembered: true
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:1e620dfce9f14da2735abf08c5ec77ed32c43548eb7bef411fe5c03bfb7db924
      name: 2/change.patch
    evidence: 6/7
    history:
    - endTime: "2027-01-02T07:27:48Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: issue-12-0b7d92bd21-7401a247-1-prepare
      podUID: 1d506731-e61c-430c-a951-5233630cf2d0
      sequence: 1
      startTime: "2027-01-02T07:26:57Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:1e620dfce9f14da2735abf08c5ec77ed32c43548eb7bef411fe5c03bfb7db924
        name: 2/change.patch
      endTime: "2027-01-02T07:29:06Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:cb53d6595b5a3c44a9d5be62ce110dbbd595e1d1a315f3554d806cde717dfdda
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: issue-12-0b7d92bd21-7401a247-2-agent
      podUID: b00e3798-8a6a-4337-946b-5a0b5bbab7ea
      prompt:
        digest: sha256:5c0b27590d4237b2f9d91a86df7f673252a4908b49378cfe3298fdad316e3d7e
        name: 2/prompt.md
      report:
        digest: sha256:5ab45380b231852f474ff260d0de6cb3c9e62ef94b902d1f966b232f92030e27
        name: 2/report.md
      revision: 60615bc8e0b609f4484b277d3b841334
      sequence: 2
      startTime: "2027-01-02T07:27:48Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:30:04Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: issue-12-0b7d92bd21-7401a247-3-verify
      podUID: 180a7b7e-9dcf-42dd-a20b-fb77b64c1cff
      revision: 60615bc8e0b609f4484b277d3b841334
      sequence: 3
      startTime: "2027-01-02T07:29:06Z"
      step: verify
    observedGeneration: 1
    phase: Cancelled
    record:
      decisions: 1
      digest: sha256:78fc20f83ecc4dc2c06c8831604d20b55d9e855e3a6f1690432c1c3c2724f529
      time: "2027-01-02T07:31:00Z"
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: issue-12-0b7d92bd21-7401a247-3-policy
      name: policy
      sequence: 3
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: issue-12-0b7d92bd21-7401a247-3-lint
      name: lint
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: issue-12-0b7d92bd21-7401a247-3-layers
      name: layers
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: issue-12-0b7d92bd21-7401a247-3-test
      name: test
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - name: devices
      state: Skipped
      type: External
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    - evidence: issue-12-0b7d92bd21-7401a247-3-scan.security
      name: scan/security
      sequence: 3
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: issue-12-0b7d92bd21-7401a247-3-scan.report
      name: scan/report
      sequence: 3
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/security
      state: Pending
      type: SignOff
      why: rule repo1/require[0] applies to issue-12-0b7d92bd21.txt
    revision: 60615bc8e0b609f4484b277d3b841334
    tree: dd558a4bf449dc670a30c813aad0bd6e7a01228d
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 43
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:31:05Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: lost
    namespace: e2e-m2h7m
    uid: d2d114ba-a35f-45a6-8087-a4db96797b93
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: X2PEY35KHDM6WHHMYSZHS74YEV
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      costOnDay: "0.15"
      day: "2027-01-02"
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
      phaseSince: "2027-01-02T07:31:17Z"
      runTerms: sha256:3f8cf392642fba6b8845457dbabbc21573bb4396c20a8d6fc90dc6b9fea52153
      sequence: 2
      slot: Active
      ticket: "6996"
    conditions:
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: attempt 1 is under way
      observedGeneration: 1
      reason: AgentRunning
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:2564d1564881364eb6fe84c930dff36ca4e953ec71201bdceb2674f6f6313c01
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
      retrieved:
      - mem-98ae9f2031
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    evidence: 0/10
    history:
    - endTime: "2027-01-02T07:31:17Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: lost-66185a2b-1-prepare
      podUID: 3298a775-9397-4c19-81aa-6325e2728d87
      sequence: 1
      startTime: "2027-01-02T07:31:05Z"
      step: prepare
    observedGeneration: 1
    phase: Acting
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - name: policy
      state: Pending
      type: Policy
      why: policy applies to every change
    - name: lint
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: layers
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: test
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: devices
      state: Pending
      type: External
      why: depends on the change, which policy has yet to judge
    - name: scan/security
      state: Pending
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      state: Pending
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/maintainer
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/security
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    run:
      activity:
        usage:
          cost: "0.15"
          inputTokens: 100
          outputTokens: 10
          requests: 1
      attempt: 1
      pod: lost-66185a2b-2-agent
      podUID: b5d5c528-bc79-4c12-a6ee-8c7114f92a56
      sequence: 2
      startTime: "2027-01-02T07:31:17Z"
      step: agent
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
    waitingFor: the agent
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:32:13Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: pending
    namespace: e2e-m2h7m
    uid: 599977aa-d07a-4ece-bd7b-f2befb20fe84
  spec:
    brief: Tidy up the sessions in cookies.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: WXTJQHQI6P37KN4GXBHLQYDOQD
      namespace: lanekeeper-system
    attempts: 0
    bookkeeping:
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
      phaseSince: "2027-01-02T07:32:13Z"
      runTerms: sha256:3f8cf392642fba6b8845457dbabbc21573bb4396c20a8d6fc90dc6b9fea52153
      sequence: 1
      slot: Active
      ticket: "7291"
    conditions:
    - lastTransitionTime: "2027-01-02T07:32:13Z"
      message: 'fetching the base commit of https://10.90.0.10/e2e-m2h7m-repo1.git,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:32:13Z"
      message: 'fetching the base commit of https://10.90.0.10/e2e-m2h7m-repo1.git,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:32:13Z"
      message: 'fetching the base commit of https://10.90.0.10/e2e-m2h7m-repo1.git,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:32:13Z"
      message: 'fetching the base commit of https://10.90.0.10/e2e-m2h7m-repo1.git,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:32:13Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    evidence: 0/10
    observedGeneration: 1
    phase: Pending
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - name: policy
      state: Pending
      type: Policy
      why: policy applies to every change
    - name: lint
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: layers
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: test
      state: Pending
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: devices
      state: Pending
      type: External
      why: depends on the change, which policy has yet to judge
    - name: scan/security
      state: Pending
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      state: Pending
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/maintainer
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/security
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    run:
      pod: pending-1d060a0b-1-prepare
      sequence: 1
      startTime: "2027-01-02T07:32:13Z"
      step: prepare
    waitingFor: 'its pod: the workspace''s ResourceQuota has no room'
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:26:58Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: planning
    namespace: e2e-m2h7m
    uid: 18453c27-8a79-480c-a9e9-57b4985f0f62
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    scenario: structural
  status:
    artifacts:
      key: 5C4U2PZLCOXHSTPUA32INHISQN
      namespace: lanekeeper-system
    attempts: 0
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      costOnDay: "0.15"
      day: "2027-01-02"
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 1
      phaseSince: "2027-01-02T07:27:27Z"
      plans: 1
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 2
      ticket: "5193"
      waitSince: "2027-01-02T07:28:41Z"
    conditions:
    - lastTransitionTime: "2027-01-02T07:26:58Z"
      message: revision 74c65e29f1a4165dcabd535ba4dfce0d is the agent's plan and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:26:58Z"
      message: revision 74c65e29f1a4165dcabd535ba4dfce0d is the agent's plan and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:26:58Z"
      message: revision 74c65e29f1a4165dcabd535ba4dfce0d is the agent's plan and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:26:58Z"
      message: revision 74c65e29f1a4165dcabd535ba4dfce0d is the agent's plan and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:26:58Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:51313854abbce761355d352513b4ad12d42fa0b9ceec677f62e32abccc18fbdc
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    evidence: 1/2
    history:
    - endTime: "2027-01-02T07:27:27Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: planning-6db8d624-1-prepare
      podUID: 83e786ef-f1fc-4c01-af95-5184b1689108
      sequence: 1
      startTime: "2027-01-02T07:26:58Z"
      step: prepare
    - endTime: "2027-01-02T07:28:41Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:190daa0566537e4a5bf7d8a38908311c5f821e720566907b7b7897a5cf177b3f
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: planning-6db8d624-2-plan
      podUID: 226c0367-8957-4985-9230-cfc6cbcf286c
      prompt:
        digest: sha256:2bf8069279fe0e9a78fa72b1d293d4fcba81d8d3df46dc79f652363fe715ee6c
        name: 2/prompt.md
      report:
        digest: sha256:75f8329f1e8c0093c97076e136c0363da9fc7f3c6139e665d3a4d37d20986cea
        name: 2/report.md
      revision: 74c65e29f1a4165dcabd535ba4dfce0d
      sequence: 2
      startTime: "2027-01-02T07:27:27Z"
      step: plan
    observedGeneration: 1
    phase: Planning
    plan:
      acceptance:
      - Totals stay the same.
      risk: Low
      scenario: structural
      scope:
      - '**'
      summary: Split the cart.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: planning-6db8d624-2-plan.valid
      name: plan/valid
      sequence: 2
      state: Passed
      type: Plan
      why: the lane's scenario asks for a plan
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: the lane's scenario asks this role to sign off the plan
    revision: 74c65e29f1a4165dcabd535ba4dfce0d
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 33
    waitingFor: sign-off by lead
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"],"entries":[{"kind":"retry","revision":"3cd35a0193621f23e7bb0842b0f85075","note":"Take
        port 8443.","author":"requester","time":"2027-01-02T07:28:53Z"},{"kind":"reject","subject":"security","revision":"1465433d8cede0ed39c195e8d68663e7","note":"Never
        keep sessions in cookies; use the server-side store.","author":"security-reviewer","time":"2027-01-02T07:30:25Z"},{"kind":"signoff","subject":"security","revision":"e515dff56500c813aa75ea9ff2706061","author":"security-reviewer","time":"2027-01-02T07:30:45Z"}]}'
      lanekeeper.dev/retry: Take port 8443.
      reject.lanekeeper.dev/security: 1465433d8cede0ed39c195e8d68663e7 Never keep
        sessions in cookies; use the server-side store.
      signoff.lanekeeper.dev/security: e515dff56500c813aa75ea9ff2706061
    creationTimestamp: "2027-01-02T07:26:56Z"
    generation: 1
    name: published
    namespace: e2e-m2h7m
    uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
  spec:
    brief: Keep people signed in. A basket means the cart of a guest.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: AJSQHSCAD3CRBQCALJU2CSNNYM
      namespace: lanekeeper-system
    attempts: 2
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:7dbb721f59660195247102e9455d4a062812f5d022751309e140999819484b7e
        name: 6/account.json
      costOnDay: "0.45"
      day: "2027-01-02"
      decisions: 3
      decisionsBeforeRevision: 2
      endedAttempts: 2
      failure:
        attempt: 1
        fingerprint: cf7a23d9443c6086f510c2b77abd9371
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 14
      objectors:
      - security
      phaseSince: "2027-01-02T07:30:51Z"
      renewedAtUsage:
        cost: "0.15"
        inputTokens: 100
        outputTokens: 10
        requests: 1
        seconds: 39
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 9
      ticket: "5155"
    branch: lanekeeper/e2e-m2h7m/published
    change:
      digest: sha256:45ba7697dbd07d7334eae62bf8fa074922335b6170c574bd7a1f324d0c606e90
      name: 6/change.bundle
    commit: b2a9261f23b8f43613622da46eed0844565e3011
    conditions:
    - lastTransitionTime: "2027-01-02T07:30:51Z"
      message: pushed revision e515dff56500c813aa75ea9ff2706061 to lanekeeper/e2e-m2h7m/published
      observedGeneration: 1
      reason: Published
      status: "True"
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:30:51Z"
      message: pushed revision e515dff56500c813aa75ea9ff2706061 to lanekeeper/e2e-m2h7m/published
      observedGeneration: 1
      reason: Published
      status: "True"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:30:51Z"
      message: pushed revision e515dff56500c813aa75ea9ff2706061 to lanekeeper/e2e-m2h7m/published
      observedGeneration: 1
      reason: Published
      status: "False"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:28:56Z"
      message: pushed revision e515dff56500c813aa75ea9ff2706061 to lanekeeper/e2e-m2h7m/published
      observedGeneration: 1
      reason: Published
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:30:44Z"
      message: every check that applies holds for revision e515dff56500c813aa75ea9ff2706061
      observedGeneration: 1
      reason: Verified
      status: "True"
      type: Verified
    context:
      bundle:
        digest: sha256:789945a329ce59fb7b8d39a527103f2d0456b2c600892e033f3abe6a8d83c325
        name: 1/context.json
      definition: sha256:ea83bdae54f3d32d85f05feed2fb8341c47f7008dbdf756fb1034935655c9c2c
      remembered: true
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:23f49158ee404708d4206b2890627ee59240543caefde1bc9be9707691284f52
      name: 6/change.patch
    evidence: 7/7
    history:
    - endTime: "2027-01-02T07:27:27Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: published-cca39e87-1-prepare
      podUID: 6b1dd585-2713-4c7e-950f-8a076ff726e5
      sequence: 1
      startTime: "2027-01-02T07:26:56Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:7f1fa973fc04dd21a076a9439c02f040cc0b96fb5090e51f9f0d74fe061128ac
        name: 2/change.patch
      endTime: "2027-01-02T07:28:49Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:7197c04bb9c3c72223d6647e177351a7aa071f1a675d72021ce625895629d126
        name: 2/agent.log
      message: 'the agent asked: Which port is free?'
      outcome: Interrupted
      pod: published-cca39e87-2-agent
      podUID: 056dc525-eb80-4370-ac31-2529d325d73e
      prompt:
        digest: sha256:61fc765e1f4a60c9eb347ca1c5d1ac14e209bebd6104abe0b5ad33a486e69efb
        name: 2/prompt.md
      report:
        digest: sha256:200bf873b288686a63682c818ee1c2ab9729c3271d7af0c46b3e8b044d79a9c2
        name: 2/report.md
      revision: 3cd35a0193621f23e7bb0842b0f85075
      sequence: 2
      startTime: "2027-01-02T07:27:27Z"
      step: agent
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:6777d9d88574a6d811f8fe7a6e5d3c45a5ad6a4e7ec8554fa07940edd77fa53b
        name: 3/change.patch
      endTime: "2027-01-02T07:30:03Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:7197c04bb9c3c72223d6647e177351a7aa071f1a675d72021ce625895629d126
        name: 3/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: published-cca39e87-3-agent
      podUID: 0fa82759-14f5-4523-8299-eec36d036dd1
      prompt:
        digest: sha256:f26b5cae890489b518048ac627d5886edbb94d2155269d48d2af786e9a2987c8
        name: 3/prompt.md
      report:
        digest: sha256:200bf873b288686a63682c818ee1c2ab9729c3271d7af0c46b3e8b044d79a9c2
        name: 3/report.md
      revision: 1465433d8cede0ed39c195e8d68663e7
      sequence: 3
      startTime: "2027-01-02T07:28:56Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:30:24Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: published-cca39e87-4-verify
      podUID: 3cbad90a-d093-4a35-9aee-d90bb91b1ce2
      revision: 1465433d8cede0ed39c195e8d68663e7
      sequence: 4
      startTime: "2027-01-02T07:30:03Z"
      step: verify
    - attempt: 2
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:23f49158ee404708d4206b2890627ee59240543caefde1bc9be9707691284f52
        name: 6/change.patch
      endTime: "2027-01-02T07:30:36Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:2039590939e5684f773093307335dc83a217d70d97bf9c797c44868fc69d82bf
        name: 6/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: published-cca39e87-6-agent
      podUID: 117c2879-ed36-4dfc-982b-20df6a75101e
      prompt:
        digest: sha256:6a4211ae088460ba13c076f4b468248fce01e029dea278edf18932959a41a010
        name: 6/prompt.md
      report:
        digest: sha256:200bf873b288686a63682c818ee1c2ab9729c3271d7af0c46b3e8b044d79a9c2
        name: 6/report.md
      revision: e515dff56500c813aa75ea9ff2706061
      sequence: 6
      startTime: "2027-01-02T07:30:25Z"
      step: agent
    - attempt: 2
      endTime: "2027-01-02T07:30:44Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: published-cca39e87-7-verify
      podUID: d9b1c7d2-2240-403a-af5e-504c138af601
      revision: e515dff56500c813aa75ea9ff2706061
      sequence: 7
      startTime: "2027-01-02T07:30:36Z"
      step: verify
    - attempt: 2
      endTime: "2027-01-02T07:30:51Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pushed revision e515dff56500c813aa75ea9ff2706061 to lanekeeper/e2e-m2h7m/published
      outcome: Completed
      pod: published-cca39e87-9-publish
      podUID: 9795c10e-4002-4fdd-973b-b8c239adb268
      revision: e515dff56500c813aa75ea9ff2706061
      sequence: 9
      startTime: "2027-01-02T07:30:45Z"
      step: publish
    observedGeneration: 1
    phase: Succeeded
    record:
      decisions: 3
      digest: sha256:a14b7fac0a4d00ab3e8313501bc2fb5f3b279f6a355ee6553c2e58da12d424e0
      time: "2027-01-02T07:30:52Z"
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: published-cca39e87-7-policy
      name: policy
      sequence: 7
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: published-cca39e87-7-lint
      name: lint
      sequence: 7
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: published-cca39e87-7-layers
      name: layers
      sequence: 7
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: published-cca39e87-7-test
      name: test
      sequence: 7
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - name: devices
      state: Skipped
      type: External
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    - evidence: published-cca39e87-7-scan.security
      name: scan/security
      sequence: 7
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: published-cca39e87-7-scan.report
      name: scan/report
      sequence: 7
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - evidence: published-cca39e87-d3-signoff-security
      name: signoff/security
      state: Passed
      type: SignOff
      why: rule repo1/require[0] applies to published.txt
    revision: e515dff56500c813aa75ea9ff2706061
    tree: a8f1d57d7e5b6d48e3ad8d9e945d4008b247a20b
    usage:
      cost: "0.45"
      inputTokens: 300
      outputTokens: 30
      requests: 3
      seconds: 64
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"],"entries":[{"kind":"signoff","subject":"security","revision":"1c8763f1dc49fb482d5282f64036f77c","author":"security-reviewer","time":"2027-01-02T07:32:12Z"}]}'
      signoff.lanekeeper.dev/security: 1c8763f1dc49fb482d5282f64036f77c
    creationTimestamp: "2027-01-02T07:27:01Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: publishing
    namespace: e2e-m2h7m
    uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: OQ2REIQNJLXGQMJMXP6YOSQPUM
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:23a301386a298569a11452ac5a8b57dde76484d644b277f1f2f7cc569dc1ff73
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      decisions: 1
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 7
      phaseSince: "2027-01-02T07:32:13Z"
      runTerms: sha256:3f8cf392642fba6b8845457dbabbc21573bb4396c20a8d6fc90dc6b9fea52153
      sequence: 5
      slot: Active
      ticket: "5228"
    change:
      digest: sha256:9347fc87793f950e325720497b83ba321a06602dd62088f0fa0d9406f526e863
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: 'pushing revision 1c8763f1dc49fb482d5282f64036f77c to lanekeeper/e2e-m2h7m/publishing,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: 'pushing revision 1c8763f1dc49fb482d5282f64036f77c to lanekeeper/e2e-m2h7m/publishing,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: 'pushing revision 1c8763f1dc49fb482d5282f64036f77c to lanekeeper/e2e-m2h7m/publishing,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: 'pushing revision 1c8763f1dc49fb482d5282f64036f77c to lanekeeper/e2e-m2h7m/publishing,
        but its pod waits: the workspace''s ResourceQuota has no room'
      observedGeneration: 1
      reason: PodWaiting
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:29:46Z"
      message: every check that applies holds for revision 1c8763f1dc49fb482d5282f64036f77c
      observedGeneration: 1
      reason: Verified
      status: "True"
      type: Verified
    context:
      bundle:
        digest: sha256:60242ec5e1882f404de342d8df9b22eb64da1995841f1a51f2d95eabe9fac57d
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:e2b27ce56244df8274ff5c10b2810a1fa2ca56bea0db9b686597758fe5075390
      name: 2/change.patch
    evidence: 7/7
    history:
    - endTime: "2027-01-02T07:27:23Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: publishing-a5f9894d-1-prepare
      podUID: 4ea56a35-a0a2-4080-b3cd-78a7f33af21a
      sequence: 1
      startTime: "2027-01-02T07:27:01Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:e2b27ce56244df8274ff5c10b2810a1fa2ca56bea0db9b686597758fe5075390
        name: 2/change.patch
      endTime: "2027-01-02T07:28:48Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:b9f6c2149d2e89f979a4c975d3f0f0f4b9f0e8ca5b53549bfc3638b98a00cbed
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: publishing-a5f9894d-2-agent
      podUID: e07801ba-a1a1-4746-9369-7ec0530817c6
      prompt:
        digest: sha256:5d0598818486b333955cacfc4bd1a46c6e546f110780b2bf433694ca2ecfb872
        name: 2/prompt.md
      report:
        digest: sha256:93c066c6966a226335d749c641d899bc12ead6405d5d867cb6908ebc07f43cd8
        name: 2/report.md
      revision: 1c8763f1dc49fb482d5282f64036f77c
      sequence: 2
      startTime: "2027-01-02T07:27:23Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:29:46Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: publishing-a5f9894d-3-verify
      podUID: 5ae70a37-5f97-4f4b-96ef-af2ac5368d5e
      revision: 1c8763f1dc49fb482d5282f64036f77c
      sequence: 3
      startTime: "2027-01-02T07:28:48Z"
      step: verify
    observedGeneration: 1
    phase: Publishing
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: publishing-a5f9894d-3-policy
      name: policy
      sequence: 3
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: publishing-a5f9894d-3-lint
      name: lint
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: publishing-a5f9894d-3-layers
      name: layers
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: publishing-a5f9894d-3-test
      name: test
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - name: devices
      state: Skipped
      type: External
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    - evidence: publishing-a5f9894d-3-scan.security
      name: scan/security
      sequence: 3
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: publishing-a5f9894d-3-scan.report
      name: scan/report
      sequence: 3
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - evidence: publishing-a5f9894d-d1-signoff-security
      name: signoff/security
      state: Passed
      type: SignOff
      why: rule repo1/require[0] applies to publishing.txt
    revision: 1c8763f1dc49fb482d5282f64036f77c
    run:
      attempt: 1
      pod: publishing-a5f9894d-5-publish
      sequence: 5
      startTime: "2027-01-02T07:32:13Z"
      step: publish
    tree: 61ae389fd03eb7be8bbd31bbab177218d3d90047
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 70
    waitingFor: 'its pod: the workspace''s ResourceQuota has no room'
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"],"entries":[{"kind":"signoff","subject":"security","revision":"34ac48a08193ef0adf872a3e52d467ad","author":"security-reviewer","time":"2027-01-02T07:32:09Z"}]}'
      signoff.lanekeeper.dev/security: 34ac48a08193ef0adf872a3e52d467ad
    creationTimestamp: "2027-01-02T07:27:02Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: pushed
    namespace: e2e-m2h7m
    uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: XIPCWFYJB2TK5PJWGEVPDAHMRT
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:744264ce73451242adf3fdb7b4291ff5bc221a4cfa67f1258ab865eaf988f7fb
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      decisions: 1
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 7
      phaseSince: "2027-01-02T07:32:09Z"
      runTerms: sha256:3f8cf392642fba6b8845457dbabbc21573bb4396c20a8d6fc90dc6b9fea52153
      sequence: 5
      slot: Active
      ticket: "5239"
    change:
      digest: sha256:0fe50e37622165ce3a4c3cb5b19e3fc12f4cb2b63c2e13d55d95b75b66e0e96f
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:27:02Z"
      message: pushing revision 34ac48a08193ef0adf872a3e52d467ad to lanekeeper/e2e-m2h7m/pushed
      observedGeneration: 1
      reason: Pushing
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:27:02Z"
      message: pushing revision 34ac48a08193ef0adf872a3e52d467ad to lanekeeper/e2e-m2h7m/pushed
      observedGeneration: 1
      reason: Pushing
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:27:02Z"
      message: pushing revision 34ac48a08193ef0adf872a3e52d467ad to lanekeeper/e2e-m2h7m/pushed
      observedGeneration: 1
      reason: Pushing
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:27:02Z"
      message: pushing revision 34ac48a08193ef0adf872a3e52d467ad to lanekeeper/e2e-m2h7m/pushed
      observedGeneration: 1
      reason: Pushing
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:29:47Z"
      message: every check that applies holds for revision 34ac48a08193ef0adf872a3e52d467ad
      observedGeneration: 1
      reason: Verified
      status: "True"
      type: Verified
    context:
      bundle:
        digest: sha256:456d9ad944fa6919fecb8df07531845fbaa26578952c08875d10ff8f5f211227
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:7bf62df3ad2d8a8ce0ec82101e121af22d683b89d07fc94df3cc73d2325279f4
      name: 2/change.patch
    evidence: 7/7
    history:
    - endTime: "2027-01-02T07:27:23Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: pushed-c81d143c-1-prepare
      podUID: 5697338b-55b8-45ba-ac83-1b7e64b2726e
      sequence: 1
      startTime: "2027-01-02T07:27:02Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:7bf62df3ad2d8a8ce0ec82101e121af22d683b89d07fc94df3cc73d2325279f4
        name: 2/change.patch
      endTime: "2027-01-02T07:28:51Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:c2b935682b5bcc724f51337ff1ea098667102162cbc91b5a0daa4b7647e74b52
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: pushed-c81d143c-2-agent
      podUID: 42bf6e90-4dac-4463-b88f-282848efa4ee
      prompt:
        digest: sha256:5d0598818486b333955cacfc4bd1a46c6e546f110780b2bf433694ca2ecfb872
        name: 2/prompt.md
      report:
        digest: sha256:4551a0b0835b22ea98cc750d80dcabd2257d0e8c348dd5f5e2fcb3e590f29408
        name: 2/report.md
      revision: 34ac48a08193ef0adf872a3e52d467ad
      sequence: 2
      startTime: "2027-01-02T07:27:23Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:29:47Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: pushed-c81d143c-3-verify
      podUID: 6f15a0d8-54bc-49a5-b945-345754b4aa6e
      revision: 34ac48a08193ef0adf872a3e52d467ad
      sequence: 3
      startTime: "2027-01-02T07:28:51Z"
      step: verify
    observedGeneration: 1
    phase: Publishing
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: pushed-c81d143c-3-policy
      name: policy
      sequence: 3
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: pushed-c81d143c-3-lint
      name: lint
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: pushed-c81d143c-3-layers
      name: layers
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: pushed-c81d143c-3-test
      name: test
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - name: devices
      state: Skipped
      type: External
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    - evidence: pushed-c81d143c-3-scan.security
      name: scan/security
      sequence: 3
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: pushed-c81d143c-3-scan.report
      name: scan/report
      sequence: 3
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - evidence: pushed-c81d143c-d1-signoff-security
      name: signoff/security
      state: Passed
      type: SignOff
      why: rule repo1/require[0] applies to pushed.txt
    revision: 34ac48a08193ef0adf872a3e52d467ad
    run:
      attempt: 1
      pod: pushed-c81d143c-5-publish
      podUID: 98daafa7-97ec-4891-855e-aaee8d130def
      sequence: 5
      startTime: "2027-01-02T07:32:09Z"
      step: publish
    tree: 2dd14fe0ebdd488f557022b119ee3688cfc27b08
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 63
    waitingFor: the push
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"],"entries":[{"kind":"signoff","subject":"security","revision":"2c3403e0eb238f1563cf66fad127c223","author":"security-reviewer","time":"2027-01-02T07:31:09Z"}]}'
      signoff.lanekeeper.dev/security: 2c3403e0eb238f1563cf66fad127c223
    creationTimestamp: "2027-01-02T07:27:00Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: reviewing
    namespace: e2e-m2h7m
    uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    scenario: hardware
  status:
    artifacts:
      key: OPKPB56QQO36FILCGMXI4HW26F
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:8a283593b19af3573ff928b8bf494ffb231725343782f27ff88e72ce5e3795df
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      decisions: 1
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 1
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
        evidence: 8
      phaseSince: "2027-01-02T07:31:08Z"
      runTerms: sha256:e9418e0cf40d0a15db478c355691fa1381e40024325eef621c7b40015de76117
      sequence: 5
      ticket: "5221"
      waitSince: "2027-01-02T07:31:08Z"
    change:
      digest: sha256:5eda3988ac9d43d994fd6f8a757626b6d3fc596ecb7d1fd1f5957d240f376cf0
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: revision 2c3403e0eb238f1563cf66fad127c223 passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: revision 2c3403e0eb238f1563cf66fad127c223 passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: revision 2c3403e0eb238f1563cf66fad127c223 passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:27:01Z"
      message: revision 2c3403e0eb238f1563cf66fad127c223 passed its checks and needs
        a sign-off by lead
      observedGeneration: 1
      reason: AwaitingSignOff
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:31:08Z"
      message: every check that applies holds for revision 2c3403e0eb238f1563cf66fad127c223
      observedGeneration: 1
      reason: Verified
      status: "True"
      type: Verified
    context:
      bundle:
        digest: sha256:e83305a24059c4effbce77f56fa8e90a4eb064a8c8526c2f780c92138f37d751
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:5788bdcb00833d7e7c18ca3838800dcf8a4ed3680f63fdbf32df141bcdf7994a
      name: 2/change.patch
    evidence: 8/9
    history:
    - endTime: "2027-01-02T07:27:48Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: reviewing-b6bdc61b-1-prepare
      podUID: 7bc18e72-457e-4ec9-ab25-c4a1433e835c
      sequence: 1
      startTime: "2027-01-02T07:27:01Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:5788bdcb00833d7e7c18ca3838800dcf8a4ed3680f63fdbf32df141bcdf7994a
        name: 2/change.patch
      endTime: "2027-01-02T07:29:05Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:37dd904a785abc5b54a3071594199c36b5a46c5e1755aaaabe0c7d975b2bd1bf
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: reviewing-b6bdc61b-2-agent
      podUID: 0e7c374a-479e-42f6-abea-f1bf66d006fd
      prompt:
        digest: sha256:5d0598818486b333955cacfc4bd1a46c6e546f110780b2bf433694ca2ecfb872
        name: 2/prompt.md
      report:
        digest: sha256:96ee728b3a245263a4a7eef258109628a825a76de5dffb2d1c0d058e99a96e17
        name: 2/report.md
      revision: 2c3403e0eb238f1563cf66fad127c223
      sequence: 2
      startTime: "2027-01-02T07:27:48Z"
      step: agent
    - attempt: 1
      endTime: "2027-01-02T07:30:01Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      message: policy passed, lint passed, layers passed, test passed, scan/security
        passed, scan/report passed
      outcome: Completed
      pod: reviewing-b6bdc61b-3-verify
      podUID: 62d958f0-53a5-47ca-ac8d-ea5d46c4a831
      revision: 2c3403e0eb238f1563cf66fad127c223
      sequence: 3
      startTime: "2027-01-02T07:29:05Z"
      step: verify
    observedGeneration: 1
    phase: Reviewing
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - evidence: reviewing-b6bdc61b-3-policy
      name: policy
      sequence: 3
      state: Passed
      type: Policy
      why: policy applies to every change
    - evidence: reviewing-b6bdc61b-3-lint
      name: lint
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: reviewing-b6bdc61b-3-layers
      name: layers
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: reviewing-b6bdc61b-3-test
      name: test
      sequence: 3
      state: Passed
      type: Check
      why: the contract asks for it on every change
    - evidence: reviewing-b6bdc61b-4-devices
      name: devices
      sequence: 4
      since: "2027-01-02T07:30:01Z"
      state: Passed
      type: External
      why: the lane's scenario is hardware
    - evidence: reviewing-b6bdc61b-3-scan.security
      name: scan/security
      sequence: 3
      state: Passed
      type: Check
      why: the added lines of every change are scanned
    - evidence: reviewing-b6bdc61b-3-scan.report
      name: scan/report
      sequence: 3
      state: Passed
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: rule repo1/require[1] applies to reviewing.txt
    - name: signoff/maintainer
      state: Skipped
      type: SignOff
      why: no rule, scenario, escalation or safeguard asks for this role on this change
    - evidence: reviewing-b6bdc61b-d1-signoff-security
      name: signoff/security
      state: Passed
      type: SignOff
      why: rule repo1/require[0] applies to reviewing.txt
    revision: 2c3403e0eb238f1563cf66fad127c223
    tree: 450ca34c6b6ce67fcf001fa0e36443405fbc002a
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 38
    waitingFor: sign-off by lead
- apiVersion: lanekeeper.dev/v1alpha1
  kind: AgentLane
  metadata:
    annotations:
      lanekeeper.dev/ledger: '{"version":1,"requesters":["requester"]}'
    creationTimestamp: "2027-01-02T07:31:05Z"
    finalizers:
    - lanekeeper.dev/seal
    generation: 1
    name: verifying
    namespace: e2e-m2h7m
    uid: 051fc827-9249-4862-b75d-d4e10d5cd390
  spec:
    brief: Make the change.
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
  status:
    artifacts:
      key: 3Z2H2VYKGRMXCWRZM3H2MZF3RJ
      namespace: lanekeeper-system
    attempts: 1
    baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
    bookkeeping:
      account:
        digest: sha256:4109acf33915b3da1eb11580d72b5434db307d3784771f4a00b2c53ed88a0f94
        name: 2/account.json
      costOnDay: "0.15"
      day: "2027-01-02"
      endedAttempts: 1
      inventory:
        contracts:
        - generation: 1
          name: e2e-m2h7m/everywhere
          uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
        - generation: 2
          name: e2e-m2h7m/repo1
          uid: ef5aed92-189a-4f11-b402-93aa54ed8912
      phaseSince: "2027-01-02T07:31:39Z"
      runTerms: sha256:3f8cf392642fba6b8845457dbabbc21573bb4396c20a8d6fc90dc6b9fea52153
      sequence: 3
      slot: Active
      ticket: "7003"
    change:
      digest: sha256:8e6e2fa8c1dd5da7aed81a413ab90117bfe28ab1089ea4eafc4b96f86bca691c
      name: 2/change.bundle
    conditions:
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: 'verifying revision 646178bad32e6530ec5990ef5e2ec532: policy, lint,
        layers, test, scan/security, scan/report'
      observedGeneration: 1
      reason: ChecksRunning
      status: Unknown
      type: Succeeded
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: 'verifying revision 646178bad32e6530ec5990ef5e2ec532: policy, lint,
        layers, test, scan/security, scan/report'
      observedGeneration: 1
      reason: ChecksRunning
      status: "False"
      type: Ready
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: 'verifying revision 646178bad32e6530ec5990ef5e2ec532: policy, lint,
        layers, test, scan/security, scan/report'
      observedGeneration: 1
      reason: ChecksRunning
      status: "True"
      type: Reconciling
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: 'verifying revision 646178bad32e6530ec5990ef5e2ec532: policy, lint,
        layers, test, scan/security, scan/report'
      observedGeneration: 1
      reason: ChecksRunning
      status: "False"
      type: Stalled
    - lastTransitionTime: "2027-01-02T07:31:05Z"
      message: policy or a check has not passed for the current revision
      observedGeneration: 1
      reason: NotVerified
      status: "False"
      type: Verified
    context:
      bundle:
        digest: sha256:3efd80caed7f06626517c9510cdf22a6e161fe614ae53053cf1354dfde388d91
        name: 1/context.json
      definition: sha256:450d527941561e7aa694b10e3707c37d1f4481b77661eb9cd32ade039190bc45
      retrieved:
      - mem-98ae9f2031
    contracts:
    - e2e-m2h7m/everywhere
    - e2e-m2h7m/repo1
    diff:
      digest: sha256:3a6ce24bd50231718fbd6a9a4106cacc6d82dd6a1a8443ded082ffef38873db9
      name: 2/change.patch
    evidence: 0/10
    history:
    - endTime: "2027-01-02T07:31:17Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      message: pinned the base at 96689752e5912ca2378dc9f481eca08c0d63a9da
      outcome: Completed
      pod: verifying-869eb09d-1-prepare
      podUID: dbe43d0f-2617-4efd-8080-0027ce3b15bd
      sequence: 1
      startTime: "2027-01-02T07:31:05Z"
      step: prepare
    - attempt: 1
      baseCommit: 96689752e5912ca2378dc9f481eca08c0d63a9da
      diff:
        digest: sha256:3a6ce24bd50231718fbd6a9a4106cacc6d82dd6a1a8443ded082ffef38873db9
        name: 2/change.patch
      endTime: "2027-01-02T07:31:39Z"
      images:
      - digest: sha256:815bb24e7013f6aa11523c2c7a5fdf3b2d18e8719d5d2db89b5d5ebb52f2f84b
        name: local.test/lanekeeper:b42cdfbac1c8
      - digest: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
        name: local.test/toolchain:1
      log:
        digest: sha256:e762b2acc7af94038e5bc6ecfefc53433a60afcd7227a39e4a5ecae0c7b4825c
        name: 2/agent.log
      message: the agent exited with status 0
      outcome: Completed
      pod: verifying-869eb09d-2-agent
      podUID: e4f90752-2ddf-4f21-a2d3-0a597d43e25d
      prompt:
        digest: sha256:c865ffe654eef25dc174d9c924391c636c904d7192862c90c9c3e695650a0906
        name: 2/prompt.md
      report:
        digest: sha256:3f55f9bcab71554b1dcfbb4f1668214de19fb8c24f67db90d2a44adf7b6f5dfe
        name: 2/report.md
      revision: 646178bad32e6530ec5990ef5e2ec532
      sequence: 2
      startTime: "2027-01-02T07:31:17Z"
      step: agent
    observedGeneration: 1
    phase: Verifying
    repository: https://10.90.0.10/e2e-m2h7m-repo1.git
    requirements:
    - name: policy
      sequence: 3
      state: Running
      type: Policy
      why: policy applies to every change
    - name: lint
      sequence: 3
      state: Running
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: layers
      sequence: 3
      state: Running
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: test
      sequence: 3
      state: Running
      type: Check
      why: depends on the change, which policy has yet to judge
    - name: devices
      state: Pending
      type: External
      why: depends on the change, which policy has yet to judge
    - name: scan/security
      sequence: 3
      state: Running
      type: Check
      why: the added lines of every change are scanned
    - name: scan/report
      sequence: 3
      state: Running
      type: Report
      why: the agent's report and the commit message are scanned
    - name: signoff/lead
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/maintainer
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    - name: signoff/security
      state: Pending
      type: SignOff
      why: depends on the change, which policy has yet to judge
    revision: 646178bad32e6530ec5990ef5e2ec532
    run:
      attempt: 1
      pod: verifying-869eb09d-3-verify
      podUID: 5843be1f-9ba0-4479-b189-179275225742
      sequence: 3
      startTime: "2027-01-02T07:31:39Z"
      step: verify
    tree: 8e11f10b2fef5e3741293c3d08aeeabcef15bfa8
    usage:
      cost: "0.15"
      inputTokens: 100
      outputTokens: 10
      requests: 1
      seconds: 5
    waitingFor: policy, lint, layers, test, scan/security, scan/report
