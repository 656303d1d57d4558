- apiVersion: lanekeeper.dev/v1alpha1
  kind: BackpressureContract
  metadata:
    annotations:
      lanekeeper.dev/authors: '{"version":1,"authors":[{"user":"admin","generation":1,"time":"2027-01-02T07:26:55Z"}]}'
    creationTimestamp: "2027-01-02T07:26:55Z"
    generation: 1
    name: everywhere
    namespace: e2e-m2h7m
    uid: 36c51509-db4e-4e6c-bb07-dd1ab17d5ec7
  spec:
    policy:
      forbid:
      - name: frozen
        paths:
        - src/legacy/**
        reason: Frozen until the migration ends.
      - dependencies:
        - moment
        name: retired
        reason: Use Intl.
    policySignature: v1;2027-01-02T07:26:55Z;U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgGWalGvqNsHsY7ae95q/b0GGTaPlYVAL+3Mnu37le+gkAAAAVcG9saWN5QGxhbmVrZWVwZXIuZGV2AAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQOpfgMGLr4aT0YN6uKHBpxpAvpt8m2eLiuSofOpYZIS23sVnn1a2LR+m0Nh1QyWxueds3UlAuAptwuaaCX7fQQ0=
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T07:26:55Z"
      message: 2 rules for every lane in the workspace; signed by SHA256:T/n1QxiBptNSXlIsz9bc3zKwrlegO70MR1c8Se9smA4
      observedGeneration: 1
      reason: InForce
      status: "True"
      type: Ready
    memory:
      key: HBJ4XU7SKAUIRQV57BFZP6UIKS
      namespace: lanekeeper-system
    observedGeneration: 1
- apiVersion: lanekeeper.dev/v1alpha1
  kind: BackpressureContract
  metadata:
    annotations:
      lanekeeper.dev/authors: '{"version":1,"authors":[{"user":"admin","generation":2,"time":"2027-01-02T07:30:57Z"}]}'
    creationTimestamp: "2027-01-02T07:26:55Z"
    generation: 2
    name: repo1
    namespace: e2e-m2h7m
    uid: ef5aed92-189a-4f11-b402-93aa54ed8912
  spec:
    agents:
    - command:
      - sh
      - -euc
      - "\nask() { curl -sS --fail-with-body \"$LANE_MODEL_URL/chat/completions\"
        -d '{\"model\": \"'\"$LANE_MODEL\"'\", \"user\": \"'\"$LANE_NAME\"'\"}'; }\nhold()
        {\ntouch /tmp/paused\nuntil [ -e /tmp/resume ]; do sleep 0.2; done\nwhile
        [ -d \"/proc/$(cat /tmp/resume)\" ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\n}\nanswer=$(ask)\necho
        \"$LANE_NAME: $LANE_PURPOSE, attempt $LANE_ATTEMPT\"\nif [ \"$LANE_PURPOSE\"
        = plan ]; then\n\techo '{\"summary\": \"Split the cart.\", \"scenario\": \"structural\",
        \"risk\": \"Low\", \"acceptance\": [\"Totals stay the same.\"], \"scope\":
        [\"**\"]}' >\"$LANE_REPORT_FILE\"\n\texit\nfi\necho \"$LANE_PURPOSE $LANE_ATTEMPT\"
        >>\"$LANE_NAME.txt\"\necho \"I wrote $LANE_NAME.txt.\" >\"$LANE_REPORT_FILE\"\necho
        \"Write $LANE_NAME.txt\" >\"$LANE_COMMIT_MESSAGE_FILE\"\ncase $LANE_NAME in\npublished
        | blocked) grep -q 'Take port 8443' \"$LANE_PROMPT_FILE\" || echo 'Which port
        is free?' >\"$LANE_QUESTION_FILE\" ;;\nbypassed) touch untidy ;;\npending)\n\tcurl
        -sS --fail \"$LANE_MCP_URL\" -H 'Content-Type: application/json' -H 'Accept:
        application/json, text/event-stream' \\\n\t\t-d '{\"jsonrpc\": \"2.0\", \"id\":
        1, \"method\": \"tools/call\", \"params\": {\"name\": \"recall\", \"arguments\":
        {\"query\": \"biscuit\"}}}' ;;\nesac\ncase $LANE_NAME:$answer in\nacting:*Hold*)
        hold ;;\nlost:*Hold*) hold; ask; hold ;;\nesac"
      harness: Custom
      model:
        api: Chat
        baseURL: http://10.90.0.11/e2e-m2h7m-model/v1
        credentials:
          key: api-key
          name: model
        name: scripted
        prices:
          input: "1000"
          output: "5000"
      name: script
    budget:
      attempts: 2
      tokens: 1000000
    checks:
    - bypassable: true
      command:
      - sh
      - -euc
      - echo linting; test ! -e untidy
      name: lint
    - command:
      - sh
      - -euc
      - echo layered
      inputs:
      - src/**
      name: layers
    - command:
      - sh
      - -euc
      - "ls; if [ \"$LANE_NAME\" = verifying ]; then \ntouch /tmp/paused\nuntil [
        -e /tmp/resume ]; do sleep 0.2; done\nwhile [ -d \"/proc/$(cat /tmp/resume)\"
        ]; do sleep 0.1; done\nrm /tmp/paused /tmp/resume\nfi"
      name: test
    - external: true
      name: devices
    context:
      memory:
        days: 3650
        embeddings:
          baseURL: http://10.90.0.11/e2e-m2h7m-model/v1
          credentials:
            key: api-key
            name: model
          model: embedder
    image: local.test/toolchain:1
    policy:
      require:
      - onPaths:
        - published.txt
        - reviewing.txt
        - publishing.txt
        - pushed.txt
        - issue-*.txt
        reviewer: security
      - onPaths:
        - reviewing.txt
        reviewer: lead
    policySignature: v1;2027-01-02T07:26:55Z;U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgGWalGvqNsHsY7ae95q/b0GGTaPlYVAL+3Mnu37le+gkAAAAVcG9saWN5QGxhbmVrZWVwZXIuZGV2AAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQN4g4ntyN4+MHjldnGMfHbwReaXGhsFy0FHRUgVxm9pnYf12y1wHMpnUVfRBwD09C60ftgG4wTltCJ4A40/GIw4=
    repositories:
    - credentials:
        name: reader
      pushCredentials:
        name: writer
      url: https://10.90.0.10/e2e-m2h7m-repo1.git
    scenarios:
    - name: ordinary
    - checks:
      - devices
      name: hardware
    - name: structural
      plan:
        reviewer: lead
    setup:
      command:
      - sh
      - -euc
      - echo "set up"
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T07:26:55Z"
      message: 2 rules, 4 checks; signed by SHA256:T/n1QxiBptNSXlIsz9bc3zKwrlegO70MR1c8Se9smA4
      observedGeneration: 2
      reason: InForce
      status: "True"
      type: Ready
    memory:
      key: EZ46ITU7UX4UT63MU4OS3JYL6X
      namespace: lanekeeper-system
    observedGeneration: 2
- apiVersion: lanekeeper.dev/v1alpha1
  kind: BackpressureContract
  metadata:
    annotations:
      lanekeeper.dev/authors: '{"version":1,"authors":[{"user":"admin","generation":1,"time":"2027-01-02T07:26:55Z"}]}'
    creationTimestamp: "2027-01-02T07:26:55Z"
    generation: 1
    name: repo2
    namespace: e2e-m2h7m
    uid: 2538704c-8122-4e9f-aa31-44e9ddec7c78
  spec:
    agents:
    - command:
      - sh
      - -euc
      - echo done >done.txt
      harness: Custom
      name: script
    - command:
      - sh
      - -euc
      - 'echo reading; echo ''{"score": 90}'' >"$LANE_REPORT_FILE"'
      harness: Custom
      name: critic
    checks:
    - command:
      - "true"
      name: test
    committee:
      members:
      - agent: critic
        name: safety
        signsOffAs: security
    image: local.test/toolchain:1
    policy:
      require:
      - reviewer: lead
      - reviewer: security
    policySignature: v1;2027-01-02T07:26:55Z;U1NIU0lHAAAAAQAAADMAAAALc3NoLWVkMjU1MTkAAAAgGWalGvqNsHsY7ae95q/b0GGTaPlYVAL+3Mnu37le+gkAAAAVcG9saWN5QGxhbmVrZWVwZXIuZGV2AAAAAAAAAAZzaGE1MTIAAABTAAAAC3NzaC1lZDI1NTE5AAAAQCx2Dmxr3P908mwogltoTNCj/7EBm5LlEmnQPMhQaiYqX+AzFWtVb44oKPJpi1ZRWJged4uWtQzIyu+0vK5SqQ4=
    repositories:
    - credentials:
        name: reader
      pushCredentials:
        name: writer
      url: https://10.90.0.10/e2e-m2h7m-repo2.git
  status:
    conditions:
    - lastTransitionTime: "2027-01-02T07:26:55Z"
      message: 2 rules, 1 check; signed by SHA256:T/n1QxiBptNSXlIsz9bc3zKwrlegO70MR1c8Se9smA4
      observedGeneration: 1
      reason: InForce
      status: "True"
      type: Ready
    memory:
      key: ENIMLPBJ2PGOK62YPUW75QIZG2
      namespace: lanekeeper-system
    observedGeneration: 1
