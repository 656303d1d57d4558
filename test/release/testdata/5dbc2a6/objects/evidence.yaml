- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:31:04Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-10-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 249f8bf3-1c08-449f-b7dd-52750c6e3bcc
  spec:
    check: lint
    fingerprint: 5b9dc2038114de2ee65cef1650480be8
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:419eb5c14fb2099ea813e6dfdd6b2f223538125c5255594350057f50a6f258c4
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:b990dcb73a276f2e770ac7267369220e9fe14da1d40e0807a89abd17036ad5eb
      name: 10/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: bypassed-4f8e4d03-10-verify
    result: Failed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 10
    summary: |-
      Step 2 of 6 failed: lint exited with status 1 after 0s.

      $ sh -euc echo linting; test ! -e untidy
      linting

      Full log: kubectl lane logs bypassed -n e2e-m2h7m --attempt 2 --check lint
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:31:04Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-10-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 4644dfc4-9f26-4023-8f65-3a25fb758dee
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:da0b9f3670006d951859f8189711fe3552e337135fc443b1171731873f29a11e
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:673cc732a9a186ba3e496fdefea34e2181234a2d1919c10ee2251862137a245d
      name: 10/check-policy.log
    producer:
      pod: bypassed-4f8e4d03-10-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 10
    summary: 'Step 1 of 6 passed: policy allows the change to 2 files.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:54Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-3-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: adb3c1a2-1627-433c-ac71-b8db5b63d11d
  spec:
    check: lint
    fingerprint: 5b9dc2038114de2ee65cef1650480be8
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:ca0f6e310e44b8398b8fd2f7cfc3dc01c743b0e194b8f44b0bef018ab1f8fbc7
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:2b13fff032843cc755d64fc7912bbb46d5beb5974d4549512623b966848aeefc
      name: 3/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: bypassed-4f8e4d03-3-verify
    result: Failed
    revision: 78edfb538f460a420495a9127835b2c3
    sequence: 3
    summary: |-
      Step 2 of 6 failed: lint exited with status 1 after 100ms.

      $ sh -euc echo linting; test ! -e untidy
      linting

      Full log: kubectl lane logs bypassed -n e2e-m2h7m --attempt 1 --check lint
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:53Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: a789fa5c-30e4-4471-bfc2-672b6a5a1d91
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:68a3e91a81131e9bfda9f705ff2fdcea27e8aab41cb7596f811c3c05d460a553
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:673cc732a9a186ba3e496fdefea34e2181234a2d1919c10ee2251862137a245d
      name: 3/check-policy.log
    producer:
      pod: bypassed-4f8e4d03-3-verify
    result: Passed
    revision: 78edfb538f460a420495a9127835b2c3
    sequence: 3
    summary: 'Step 1 of 6 passed: policy allows the change to 2 files.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:38Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-6-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 2d431487-88ab-4359-8a72-555e18e6b913
  spec:
    check: lint
    fingerprint: 5b9dc2038114de2ee65cef1650480be8
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:419eb5c14fb2099ea813e6dfdd6b2f223538125c5255594350057f50a6f258c4
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:b990dcb73a276f2e770ac7267369220e9fe14da1d40e0807a89abd17036ad5eb
      name: 6/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: bypassed-4f8e4d03-6-verify
    result: Failed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 6
    summary: |-
      Step 2 of 6 failed: lint exited with status 1 after 0s.

      $ sh -euc echo linting; test ! -e untidy
      linting

      Full log: kubectl lane logs bypassed -n e2e-m2h7m --attempt 2 --check lint
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:38Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-6-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 046d2295-9dd9-45b3-aa8b-f6a1df1a6ea0
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:da0b9f3670006d951859f8189711fe3552e337135fc443b1171731873f29a11e
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:673cc732a9a186ba3e496fdefea34e2181234a2d1919c10ee2251862137a245d
      name: 6/check-policy.log
    producer:
      pod: bypassed-4f8e4d03-6-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 6
    summary: 'Step 1 of 6 passed: policy allows the change to 2 files.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:46Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-8-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 664cf4b6-ba03-4256-828c-3c9451331070
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:d0681f85fc76232ecb53c4f44938422aca581018f16077fcca427d86a88c02c6
      name: 8/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: bypassed-4f8e4d03-8-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 8
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:46Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-8-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 7671bfa3-5e56-4a7b-bed0-f379df7de016
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:da0b9f3670006d951859f8189711fe3552e337135fc443b1171731873f29a11e
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:673cc732a9a186ba3e496fdefea34e2181234a2d1919c10ee2251862137a245d
      name: 8/check-policy.log
    producer:
      pod: bypassed-4f8e4d03-8-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 8
    summary: 'Step 1 of 6 passed: policy allows the change to 2 files.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:46Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-8-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 97930b65-3f0e-496f-9efd-91db7d8c3e95
  spec:
    check: scan/report
    inputs:
      definition: sha256:4d1d121a0f50bb40734e44315af58797ea409197e2cad1ce59156a6d21cc7cce
      digest: sha256:53499d034ead174184164bfd524cf88c390de6a17616a07e2e10146c3b744417
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 8/check-scan.report.log
    producer:
      pod: bypassed-4f8e4d03-8-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 8
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:46Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-8-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 9b207459-a481-4cfa-b25a-f139fea4f25f
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:39363dc20172e9a06c9d6fb083d9194b36d11f0c2a53e833d62c5dd645e88ddc
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:0b89163ae00c00850813fd40f271f05c8e10f2bbf3e4dca12ae6bad950db64d7
      name: 8/check-scan.security.log
    producer:
      pod: bypassed-4f8e4d03-8-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 8
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      2 files.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:46Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-8-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 8045a23b-3066-4e21-8b86-bbf6c3798f5d
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:9bcd40ff49e9cf75e9d62ffce58f26c5effa5cd3c29a8f1bbb90bf4182cf5996
      version: 1
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    log:
      digest: sha256:d78b088385ca2d1208668bc3ca9d0011fd9779c252178ee9238f987530e2d2de
      name: 8/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: bypassed-4f8e4d03-8-verify
    result: Passed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 8
    summary: 'Step 4 of 6 passed: test exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:38Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: bypassed
    name: bypassed-4f8e4d03-d1-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    uid: 19a9c1a4-837e-4833-af36-f3e00c560522
  spec:
    check: lint
    lane:
      name: bypassed
      uid: 593e68a0-d662-4a43-8fc2-8f952f9f3502
    producer:
      user: on-call
    result: Bypassed
    revision: 5a2aa7c5355f8df9ee40e08e8dcc6dbc
    sequence: 7
    summary: 'on-call bypassed the check lint: The shop is down.; verify afterwards
      by annotating the lane with lanekeeper.dev/verify'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:23Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: 8b2ff268-90ee-4c71-bb28-834787c204e2
  spec:
    check: policy
    choices:
    - applies: true
      check: test
      why: the contract asks for it on every change
    inputs:
      definition: sha256:9b54b15ed38101cddd277c468aef79fa4d7bd6f3b592d992b81d5cbff576dbd5
      digest: sha256:538e64d1cf8782bd0dbbf565d56cdb1d087cef85fec3b4440cb23e16da9b770e
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    log:
      digest: sha256:27e219488c7ec8b4483e825f08b173591c92c19df8d1fe7d539720a7e0cb05ae
      name: 3/check-policy.log
    producer:
      pod: committee-e20775c3-3-verify
    result: Passed
    reviews:
    - role: lead
      why: rule repo2/require[0] applies to every change, such as done.txt
    - role: security
      why: rule repo2/require[1] applies to every change, such as done.txt
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 3
    summary: 'Step 1 of 4 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:25Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-3-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: 8bdfb240-069a-46f8-8c07-e4d478bc17cb
  spec:
    check: scan/report
    inputs:
      definition: sha256:1b7df4a664985cee7932b1b6d8d01286d65c58ae3b89f67f145b38095e61f96b
      digest: sha256:781a0676e5c017224198dcdbfbe6cfe3db801085d36c573013d24cd31a6ef69b
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 3/check-scan.report.log
    producer:
      pod: committee-e20775c3-3-verify
    result: Passed
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 3
    summary: 'Step 4 of 4 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-3-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: c0970e42-6d30-4e3c-a3e9-48557dc4bbe8
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:2f645496418b3b413ce90d654e540ce6477be04bc4ff725bffc9b28d323068fb
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 3/check-scan.security.log
    producer:
      pod: committee-e20775c3-3-verify
    result: Passed
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 3
    summary: 'Step 3 of 4 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-3-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: 783b29f7-8bac-4d53-a99c-638140288b8b
  spec:
    check: test
    inputs:
      definition: sha256:1cde0bc08bb6e67ebddaefd5beb2935e220f60b18cc0cdde33ed9e6e0e257c0e
      digest: sha256:ec6156de0d3584148ea2ae024d89cebcf76a008b6d22208f4b2a514da50ec3cd
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    log:
      digest: sha256:003c2248c0b13359d0aac3c2c22c8d7fe8c7cee245f889b0bc573bc03014ed39
      name: 3/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: committee-e20775c3-3-verify
    result: Passed
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 3
    summary: 'Step 2 of 4 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:07Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-4-171aa9-committee
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: 62b2864d-90bf-4985-8b65-bfe5798ee83a
  spec:
    check: review/committee
    fingerprint: 74234e98afe7498fb5daf1f36ac2d78a
    inputs:
      definition: sha256:fe842dd1ccb9e433717b9a8d846e0ceb7e4a469aeda8646f1b541679bf854a87
      digest: sha256:171aa9879af43984e43591d6eb29485b001975f7886d3ec6281674af812f375e
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    result: Passed
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 4
    summary: 1 of 1 reviewer agent approved, and the quorum is 1.
    type: Review
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:06Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-4-review.safety
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: f398f105-401c-4ab4-a225-b833a0615af2
  spec:
    check: review/safety
    inputs:
      definition: sha256:a9ac4383c4f541679581c67001516da8c8f174ef26a35a28e2bc04bd5fd3fa6d
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    log:
      digest: sha256:a7c7e0e10f6f4b3452505771d4509a23694a52c65ddb491df055f595f3e31317
      name: 4/agent.log
    producer:
      agent: critic
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: committee-e20775c3-4-review
    result: Passed
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 4
    summary: Reviewer safety (the agent critic) scored 90 of 100, with 0 findings;
      approval takes 70.
    type: Review
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:07Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: committee
    name: committee-e20775c3-4-signoff.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    uid: 00735169-12ee-4ab8-8eae-7b2d523bb999
  spec:
    check: signoff/security
    inputs:
      definition: sha256:a9ac4383c4f541679581c67001516da8c8f174ef26a35a28e2bc04bd5fd3fa6d
      version: 1
    lane:
      name: committee
      uid: 33c2fd8e-302e-402e-b4c7-9d0645df9b41
    log:
      digest: sha256:a7c7e0e10f6f4b3452505771d4509a23694a52c65ddb491df055f595f3e31317
      name: 4/agent.log
    producer:
      agent: critic
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: committee-e20775c3-4-review
    result: Passed
    revision: b5308429b101fa8df1c38c075763786f
    sequence: 4
    summary: An agent, not a person, signed off as security, as the contract allows.
      Reviewer safety (the agent critic) scored 90 of 100, with 0 findings; approval
      takes 70.
    type: SignOff
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:03Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: external
    name: external-bfd04a22-3-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    uid: 74de2735-0b50-46ab-a57a-32465b78a725
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    log:
      digest: sha256:d655681e7be37c6c332ea8c8d0fbe2affaebb59805f1cdd0165f327cec4b6d4b
      name: 3/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: external-bfd04a22-3-verify
    result: Passed
    revision: 47ffb843b9f450bcd77161adaae8f39b
    sequence: 3
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:02Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: external
    name: external-bfd04a22-3-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    uid: 1d4085f5-47d4-44a2-8c3f-33572e9c834a
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:4eb52fcb388113554578a3fe10a23243c6610eedba522cde4204a6b5e81567ca
      version: 1
    lane:
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    log:
      digest: sha256:03a2dfd362b38c55c7b775b7bd751de254107c326e41ed9098f22f6af6721cd3
      name: 3/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: external-bfd04a22-3-verify
    result: Passed
    revision: 47ffb843b9f450bcd77161adaae8f39b
    sequence: 3
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 200ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:02Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: external
    name: external-bfd04a22-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    uid: 23acef2a-f883-4394-9587-175d4d26c49e
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: true
      check: devices
      why: the lane's scenario is hardware
    inputs:
      definition: sha256:5474fc111f5db1465ba926f1dcc865622e7738be7cd51e683f08f34b1cfa0037
      digest: sha256:9f92fdea1f35f79fd82aff1a51a08da25f0c7002ef18f782389f6bec86ca4916
      version: 1
    lane:
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    log:
      digest: sha256:65e8bc30cf9d92676d8e040d1f1f558ab8976840527262d66e08651dac2bc890
      name: 3/check-policy.log
    producer:
      pod: external-bfd04a22-3-verify
    result: Passed
    revision: 47ffb843b9f450bcd77161adaae8f39b
    sequence: 3
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:04Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: external
    name: external-bfd04a22-3-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    uid: e6a1cffa-981b-4e97-9b82-fe023005c679
  spec:
    check: scan/report
    inputs:
      definition: sha256:0d06831a9c2a7ad223beb9fe8f90bf9a3a39bb333c2c4e74819be186f0cd1d52
      digest: sha256:246f4cdd5031ddf1e8babe4c52bf3ab1634d7ad26ae0f155a59baffd47142181
      version: 1
    lane:
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 3/check-scan.report.log
    producer:
      pod: external-bfd04a22-3-verify
    result: Passed
    revision: 47ffb843b9f450bcd77161adaae8f39b
    sequence: 3
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:04Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: external
    name: external-bfd04a22-3-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    uid: d90882d3-592f-4dc0-a56e-9c27bf00e977
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:e5f3dfa97338d1f132831ee5428eebdf864e0c42402f72703139d89a23bf5394
      version: 1
    lane:
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 3/check-scan.security.log
    producer:
      pod: external-bfd04a22-3-verify
    result: Passed
    revision: 47ffb843b9f450bcd77161adaae8f39b
    sequence: 3
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:03Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: external
    name: external-bfd04a22-3-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    uid: 1d815274-cab8-4362-a6e7-8af299c1785e
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:0eab716d388848406390233dc5ab811f7b1c46a4e80b27141275bd2893eff632
      version: 1
    lane:
      name: external
      uid: 77bae82d-cdad-4211-b84e-f959f1c8b964
    log:
      digest: sha256:67316870a1dfa747377fd96c6e0994fa9b2a75c96b02cd164d5385eb0e553cac
      name: 3/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: external-bfd04a22-3-verify
    result: Passed
    revision: 47ffb843b9f450bcd77161adaae8f39b
    sequence: 3
    summary: 'Step 4 of 6 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:30Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: failed
    name: failed-b509b7f9-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: failed
      uid: cd955f4e-40ec-4e6e-aa9b-13284747dc04
    uid: 49d45c28-90c5-4db7-8d39-3628c97b996e
  spec:
    brokenRules:
    - everywhere/frozen
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    fingerprint: 66fcb3c3ac155289892a578f630b5b5a
    inputs:
      definition: sha256:63e0cf150cbe796d094e2dc56d308f625e6634fb1219fe383c9dad55c2574412
      digest: sha256:26537b681f5f32195c78f1bc87192e90e9919c2b3828b9b799ecec9d046b2a32
      version: 1
    lane:
      name: failed
      uid: cd955f4e-40ec-4e6e-aa9b-13284747dc04
    log:
      digest: sha256:e5fd0a5e3fea91e465566bd7f948ad5a7e9dc2f0d36c34d5687cac2b9dd13873
      name: 3/check-policy.log
    producer:
      pod: failed-b509b7f9-3-verify
    result: Failed
    revision: 6368161af7a11a77be713a152f0e3cfb
    sequence: 3
    summary: |-
      Step 1 of 6 failed: policy found 1 violation.

      POLICY_DENIED rule everywhere/frozen: src/legacy/login.js: changes a file at a forbidden path. Frozen until the migration ends.

      Full log: kubectl lane logs failed -n e2e-m2h7m --check policy
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:07Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: issue-12-0b7d92bd21
    name: issue-12-0b7d92bd21-7401a247-3-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    uid: 42844db5-0b3f-455d-b22d-a42b22e8607f
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    log:
      digest: sha256:b4e988bc7af87af155874b13ae33421c6cdebf7f764a6e8a930d17b69f5f4021
      name: 3/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: issue-12-0b7d92bd21-7401a247-3-verify
    result: Passed
    revision: 60615bc8e0b609f4484b277d3b841334
    sequence: 3
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 300ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:06Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: issue-12-0b7d92bd21
    name: issue-12-0b7d92bd21-7401a247-3-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    uid: 1bdba90c-bc08-414a-81c1-8730de0d1b9a
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:58b3693b3ea59e8356e9f3a2f0bbb0dd5650b1039a7b722540bed5a31f0349ef
      version: 1
    lane:
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    log:
      digest: sha256:1a0dd6adadda0914e7f76aa1ac0cd768565744d5f1a9efb34e34fd1282d068bf
      name: 3/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: issue-12-0b7d92bd21-7401a247-3-verify
    result: Passed
    revision: 60615bc8e0b609f4484b277d3b841334
    sequence: 3
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:05Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: issue-12-0b7d92bd21
    name: issue-12-0b7d92bd21-7401a247-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    uid: cd7b56ad-a5dc-49c0-b37b-266420a825bb
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:09580be9e1180bebeb5353b3a11fc85cfe777e88068304340b1541aa231b6ba8
      version: 1
    lane:
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    log:
      digest: sha256:1455f4e2fea725ea439d5e7f5570d8aa24234c2e16d844d4928a6ca5ca25d140
      name: 3/check-policy.log
    producer:
      pod: issue-12-0b7d92bd21-7401a247-3-verify
    result: Passed
    reviews:
    - role: security
      why: rule repo1/require[0] applies to issue-12-0b7d92bd21.txt
    revision: 60615bc8e0b609f4484b277d3b841334
    sequence: 3
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:08Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: issue-12-0b7d92bd21
    name: issue-12-0b7d92bd21-7401a247-3-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    uid: aaeb2368-0362-423d-8813-4acf0e66a39c
  spec:
    check: scan/report
    inputs:
      definition: sha256:8ee527314b3ae84a6c16ce72e9660c64901e6c941224045cabd0d5d97c1d5937
      digest: sha256:12730742c864ae91e3cdb7cab70497db86bb68d6c292a057fe3090f1266d2ef6
      version: 1
    lane:
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 3/check-scan.report.log
    producer:
      pod: issue-12-0b7d92bd21-7401a247-3-verify
    result: Passed
    revision: 60615bc8e0b609f4484b277d3b841334
    sequence: 3
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:07Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: issue-12-0b7d92bd21
    name: issue-12-0b7d92bd21-7401a247-3-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    uid: c76a3a62-3349-4fc7-8795-363ebac74374
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:6f6042acb166c10fe1a7895f4a9cd69ff64ce7d169afabf9bd60673715030701
      version: 1
    lane:
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 3/check-scan.security.log
    producer:
      pod: issue-12-0b7d92bd21-7401a247-3-verify
    result: Passed
    revision: 60615bc8e0b609f4484b277d3b841334
    sequence: 3
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:07Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: issue-12-0b7d92bd21
    name: issue-12-0b7d92bd21-7401a247-3-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    uid: 7c350218-ac5c-402d-a4df-6bc4d77326c6
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:446e35965e9f50a5a9363d7df6ba418170a4dcef8e01faed341d06cdb0fc43d7
      version: 1
    lane:
      name: issue-12-0b7d92bd21
      uid: d14bf6cb-8967-4fcd-8663-ed1c932af6d0
    log:
      digest: sha256:b4062a76f0bb1968ba840fe5c968fedab86b3954ddce8a760ef37b2d88256586
      name: 3/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: issue-12-0b7d92bd21-7401a247-3-verify
    result: Passed
    revision: 60615bc8e0b609f4484b277d3b841334
    sequence: 3
    summary: 'Step 4 of 6 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:28:41Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: planning
    name: planning-6db8d624-2-plan.valid
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: planning
      uid: 18453c27-8a79-480c-a9e9-57b4985f0f62
    uid: b6e2ec64-9542-432d-8f0b-fab4d46aa0c8
  spec:
    check: plan/valid
    inputs:
      definition: sha256:b27edac5f41340c98c52238d9d535161d84a11a2cbc3f19a0edd5343db99576c
      version: 1
    lane:
      name: planning
      uid: 18453c27-8a79-480c-a9e9-57b4985f0f62
    log:
      digest: sha256:75f8329f1e8c0093c97076e136c0363da9fc7f3c6139e665d3a4d37d20986cea
      name: 2/report.md
    producer:
      pod: planning-6db8d624-2-plan
    result: Passed
    revision: 74c65e29f1a4165dcabd535ba4dfce0d
    sequence: 2
    summary: "A plan for a structural change of low risk.\n\nSplit the cart.\n\nScope:
      **\nEvidence: \nAcceptance:\n- Totals stay the same."
    type: Plan
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-4-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 53345bab-17e9-484a-8d0e-99f01fbfcfad
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:847b45551f9805a4a2c98c7e0df2d19ef33b6c4d5d95c907a159c8e1f7edfd88
      name: 4/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: published-cca39e87-4-verify
    result: Passed
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 4
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-4-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 5247cf0b-c488-4862-aece-b2902353fda2
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:c7c0f9e9377340ae21dff8b4860f43abbf076454f66e7a8e63407bd7881441a7
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:1c27e1904365eaceccf71e8ed5b5431da97a43599b52f62b24c089cd34d56d15
      name: 4/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: published-cca39e87-4-verify
    result: Passed
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 4
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-4-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: e91047fe-0036-4f9f-8987-4d947b6e0af3
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:8a8071269fa7c286833fd323afe9bead2299c3f956b9ed9b46218fbe59955014
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:a46e92cf0ff7122a46e48cbffeec439a07a8b5b17999e93d3836652395c08f01
      name: 4/check-policy.log
    producer:
      pod: published-cca39e87-4-verify
    result: Passed
    reviews:
    - role: security
      why: rule repo1/require[0] applies to published.txt
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 4
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-4-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 06fc7247-cdb9-4b07-98c5-b0957886ea62
  spec:
    check: scan/report
    inputs:
      definition: sha256:ce2f22d80483b1cde0ee0e39d043205b74421624bf517d967ea2c7b017673672
      digest: sha256:721e0aeb80f4ce14a6066a6123dddaa21d5a01cb9987f1f152ed403b6f3850a7
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 4/check-scan.report.log
    producer:
      pod: published-cca39e87-4-verify
    result: Passed
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 4
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-4-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 603a7f1e-4662-4769-b97d-f67eb2175882
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:dd0a7cb6aba87345e04f7eef657e2a79765784c09dc13649ed0f3ad3ea3accd2
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 4/check-scan.security.log
    producer:
      pod: published-cca39e87-4-verify
    result: Passed
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 4
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:24Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-4-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: a94501d5-cade-448b-aa10-6e4ec6867945
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:b798c5ce154c0c83115963da6418cccba56818c4925a42c94222a2d6d14e1371
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:d1b312e8ae02cebda0b7927030dd4c2ab0d82801f2351e0e955260b438f4e7a4
      name: 4/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: published-cca39e87-4-verify
    result: Passed
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 4
    summary: 'Step 4 of 6 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:44Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-7-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: dfcfa917-1757-4dcc-b7dd-695db5f169d9
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    producer:
      pod: published-cca39e87-7-verify
    result: Passed
    reusedFrom: published-cca39e87-4-layers
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 7
    summary: 'Step 3 of 6 passed: layers has the same inputs as when it passed in
      published-cca39e87-4-layers.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:44Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-7-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 2960b992-db4c-4b7a-8a6c-eba3ed1d5ce9
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:2c891052cfa7dfaee6205bf107081a379347c312e28c236e7ffe4feb84e2054f
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:1c27e1904365eaceccf71e8ed5b5431da97a43599b52f62b24c089cd34d56d15
      name: 7/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: published-cca39e87-7-verify
    result: Passed
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 7
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:44Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-7-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: c3e4dca0-2365-4a1e-8266-625d38b5d279
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:923a1abf003a86749764415341d83c03d3c8024c7821753228bed8e4c73a707e
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:a46e92cf0ff7122a46e48cbffeec439a07a8b5b17999e93d3836652395c08f01
      name: 7/check-policy.log
    producer:
      pod: published-cca39e87-7-verify
    result: Passed
    reviews:
    - role: security
      why: rule repo1/require[0] applies to published.txt
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 7
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:44Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-7-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: bf8bcad6-4ffb-409b-912d-05255f1ce10e
  spec:
    check: scan/report
    inputs:
      definition: sha256:ce2f22d80483b1cde0ee0e39d043205b74421624bf517d967ea2c7b017673672
      digest: sha256:4d6756fa0d43a60b3a2687608e42c7c97377d689ef3e18ee9a3f33e0ca28334e
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 7/check-scan.report.log
    producer:
      pod: published-cca39e87-7-verify
    result: Passed
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 7
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:44Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-7-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 36092671-494d-4397-a6b6-fb243bdc87ef
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:33d946bbc7fe3dfb1d999de7799169b4c20f2d8c710f400f7c114f3d99db9694
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 7/check-scan.security.log
    producer:
      pod: published-cca39e87-7-verify
    result: Passed
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 7
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:44Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-7-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 7ac51f9f-4983-4203-b0d6-a061f3d3d9cb
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:f9e0ceaccd6499cffdbf46ac350d962d3ddfd0316c03f81f4387f72d94f70708
      version: 1
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    log:
      digest: sha256:32e6a4946dfa983fc74eb8ba06675b7da4062fa7bd91e55ffa898d9d9b6a500c
      name: 7/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: published-cca39e87-7-verify
    result: Passed
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 7
    summary: 'Step 4 of 6 passed: test exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:26Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-d2-signoff-security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: 9f41aab3-d69c-4c6f-9ba0-9109b4bd15e3
  spec:
    check: signoff/security
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    producer:
      user: security-reviewer
    result: Failed
    revision: 1465433d8cede0ed39c195e8d68663e7
    sequence: 5
    summary: 'security-reviewer rejected the revision as security: Never keep sessions
      in cookies; use the server-side store.'
    type: SignOff
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:46Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: published
    name: published-cca39e87-d3-signoff-security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    uid: ded26f2b-3189-4c91-bf2b-44c89c87f0c3
  spec:
    check: signoff/security
    lane:
      name: published
      uid: 6c529a5e-d7f9-46b9-b33e-d4f8def1f4d4
    producer:
      user: security-reviewer
    result: Passed
    revision: e515dff56500c813aa75ea9ff2706061
    sequence: 8
    summary: security-reviewer signed off as security
    type: SignOff
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:48Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-3-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: cfdd6f8c-8c6a-4e0c-91c7-9bd314cf6ab5
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    log:
      digest: sha256:d655681e7be37c6c332ea8c8d0fbe2affaebb59805f1cdd0165f327cec4b6d4b
      name: 3/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: publishing-a5f9894d-3-verify
    result: Passed
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 3
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:47Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-3-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: 30df8e00-92ca-417c-ab7f-29d88e4945ad
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:6620a9433990848d3cb7dc85de99555203f19157772077f3a0cc4573423224d5
      version: 1
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    log:
      digest: sha256:f92e0b75c0fd63fd37dd7d6b8fbf277d45bd0b6351558bf609addcb3d8136d61
      name: 3/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: publishing-a5f9894d-3-verify
    result: Passed
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 3
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:47Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: fd6c26bf-02ee-4817-be85-d8bb133aecd6
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:5afe6612cbe3eb0111761cebb32c7759234f1e30a2cc22f60734570bde934b70
      version: 1
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    log:
      digest: sha256:ed44a98971822f6a33ea8d0987aab1c5b79026068eed6ba38729504540cd4315
      name: 3/check-policy.log
    producer:
      pod: publishing-a5f9894d-3-verify
    result: Passed
    reviews:
    - role: security
      why: rule repo1/require[0] applies to publishing.txt
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 3
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:49Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-3-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: b1c712cf-9acf-4c11-876c-58fe07262acb
  spec:
    check: scan/report
    inputs:
      definition: sha256:2861d97b283de2e1bf2fa81d11bb6b91f19d2c4c54e6811de46089c55cfbc4f7
      digest: sha256:2e55fcf4529820149526f40ca63393b7afb84a9128087bd84ea121f0a9b1889a
      version: 1
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 3/check-scan.report.log
    producer:
      pod: publishing-a5f9894d-3-verify
    result: Passed
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 3
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:49Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-3-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: 97c65ee0-1a7a-459d-babe-376caa19f19d
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:a64da3770f68083414a6026f604bb51908b4c2e1e6b75de41ac4bfe77a4e4291
      version: 1
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 3/check-scan.security.log
    producer:
      pod: publishing-a5f9894d-3-verify
    result: Passed
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 3
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:49Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-3-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: 47c52cac-3ee5-4cc6-b7a8-4d27c03cfaa4
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:4d9942b2376a98bb68ec9767ee53fe961a6043e34c25fc138e5238e6cc987a95
      version: 1
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    log:
      digest: sha256:68c99637eff4bffaade2354e646fab30b80b3c57121662895416a73d3e75d3c2
      name: 3/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: publishing-a5f9894d-3-verify
    result: Passed
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 3
    summary: 'Step 4 of 6 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:32:13Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: publishing
    name: publishing-a5f9894d-d1-signoff-security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    uid: ef7eddf7-ae61-45c7-b049-60ca68a4b750
  spec:
    check: signoff/security
    lane:
      name: publishing
      uid: d4a4e3dc-3e81-4207-89ef-2a045c2ff48f
    producer:
      user: security-reviewer
    result: Passed
    revision: 1c8763f1dc49fb482d5282f64036f77c
    sequence: 4
    summary: security-reviewer signed off as security
    type: SignOff
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:50Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-3-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: b9826187-e935-463f-ac18-1bd7b7be800c
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    log:
      digest: sha256:d655681e7be37c6c332ea8c8d0fbe2affaebb59805f1cdd0165f327cec4b6d4b
      name: 3/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: pushed-c81d143c-3-verify
    result: Passed
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 3
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:50Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-3-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 9b6c86f9-be49-40b6-a9e1-1f595af14470
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:7dbbd58cae1d7314851783584d39f2cdd82b3df9d36d84da79735df22a747a3e
      version: 1
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    log:
      digest: sha256:02ee8932dd850255fc70ef88df475326c90022286ed993fbd655d9335b3bb606
      name: 3/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: pushed-c81d143c-3-verify
    result: Passed
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 3
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 300ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:49Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 33122e59-041b-420c-acde-b217e6468318
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: false
      check: devices
      why: only scenario hardware asks for it, and the lane's scenario is ordinary;
        nothing in the change escalates to it
    inputs:
      definition: sha256:705a760dc7a95e320631b4f4ac2ed3e1bb8512065b1c21078aad79f54286ab9b
      digest: sha256:f34e8be54d56116b45ea68edaff5a8d76e53ef70e6ca88da6fb06563df870c30
      version: 1
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    log:
      digest: sha256:fce6dc4d18ae144c82b94413f795ed7c27b38e0a0be87d8fd385d362202994cd
      name: 3/check-policy.log
    producer:
      pod: pushed-c81d143c-3-verify
    result: Passed
    reviews:
    - role: security
      why: rule repo1/require[0] applies to pushed.txt
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 3
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:52Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-3-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 5a15b60e-a152-4025-985e-27c17576151e
  spec:
    check: scan/report
    inputs:
      definition: sha256:b4c2df5bb0ac9f73c6e66a75116cbf91fb61739a00350b8a07e211c2c890fbd6
      digest: sha256:c2bbe2f0f0f8716f1ce14b48f5259c63b07e7c46c4f6fcfe1a55965cbd634bb3
      version: 1
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 3/check-scan.report.log
    producer:
      pod: pushed-c81d143c-3-verify
    result: Passed
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 3
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:52Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-3-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 93412736-7248-4098-bc49-9e50b2fee39f
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:a6c5d1768449076da840468f52f08520765338cd540cb9a9194c2e7dc5a15746
      version: 1
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 3/check-scan.security.log
    producer:
      pod: pushed-c81d143c-3-verify
    result: Passed
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 3
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:29:52Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-3-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 9f736129-2ff7-4012-9bb8-104919cbae19
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:a1f24cd415a26b4e856a40307c49d9b0d831f848723c65cd47ab86ec1f9cfa7d
      version: 1
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    log:
      digest: sha256:a5a021755b54549d7a55990b09789a99b4e8a4d9b77f878b0fc53686a1e3cf51
      name: 3/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: pushed-c81d143c-3-verify
    result: Passed
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 3
    summary: 'Step 4 of 6 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:32:09Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: pushed
    name: pushed-c81d143c-d1-signoff-security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    uid: 08d6b07e-f1ab-4f25-a78c-f909e2a0e2f2
  spec:
    check: signoff/security
    lane:
      name: pushed
      uid: 9b2caa3f-72a3-4553-9a0e-de2d9e8212ba
    producer:
      user: security-reviewer
    result: Passed
    revision: 34ac48a08193ef0adf872a3e52d467ad
    sequence: 4
    summary: security-reviewer signed off as security
    type: SignOff
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:05Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-3-layers
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: 386bda4c-0a42-4bd3-ba8f-b596b542a2ba
  spec:
    check: layers
    inputs:
      definition: sha256:f4140015d8617a2d4cda669ed86d6cb4b54fb619fd5616ae524f0c02f950d3eb
      digest: sha256:17a5f45b6a539c1f7e4f29c6dc10b7c283059c0684a5bf075ce1dd01c9a56a2a
      version: 1
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    log:
      digest: sha256:847b45551f9805a4a2c98c7e0df2d19ef33b6c4d5d95c907a159c8e1f7edfd88
      name: 3/check-layers.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: reviewing-b6bdc61b-3-verify
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 3
    summary: 'Step 3 of 6 passed: layers exited with status 0 after 0s.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:04Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-3-lint
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: bf7b8d01-c682-4f3b-a6d0-6154836006d8
  spec:
    check: lint
    inputs:
      definition: sha256:dccb048a48ba8c7a4dcadfd0d561c9477333cecf951b4b0b22eff12d35f3ee6a
      digest: sha256:617aa4138a5dd7f04309c40ef39e48fbf5515a62b15619ffabb2e477627a4121
      version: 1
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    log:
      digest: sha256:9673ec74ca7b71f94ac29a9cebc39f5bb7ff31f8e8a6e0ee2ba25d5cbb9e76ff
      name: 3/check-lint.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: reviewing-b6bdc61b-3-verify
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 3
    summary: 'Step 2 of 6 passed: lint exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:03Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-3-policy
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: a60ec351-ec16-478d-8b39-b0dca00f33b9
  spec:
    check: policy
    choices:
    - applies: true
      check: lint
      why: the contract asks for it on every change
    - applies: true
      check: layers
      why: the contract asks for it on every change
    - applies: true
      check: test
      why: the contract asks for it on every change
    - applies: true
      check: devices
      why: the lane's scenario is hardware
    inputs:
      definition: sha256:5474fc111f5db1465ba926f1dcc865622e7738be7cd51e683f08f34b1cfa0037
      digest: sha256:14ae384741cbd658287cbf8d83fa738643aa51f547a4f71d6e49782b645fddfd
      version: 1
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    log:
      digest: sha256:75e5845a7815fb92f848c8ef348f07a06e24ed02d0de2a78202ea4308dea54dc
      name: 3/check-policy.log
    producer:
      pod: reviewing-b6bdc61b-3-verify
    result: Passed
    reviews:
    - role: lead
      why: rule repo1/require[1] applies to reviewing.txt
    - role: security
      why: rule repo1/require[0] applies to reviewing.txt
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 3
    summary: 'Step 1 of 6 passed: policy allows the change to 1 file.'
    type: Policy
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:06Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-3-scan.report
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: 756e84f0-c211-459b-a304-c1b133f1828b
  spec:
    check: scan/report
    inputs:
      definition: sha256:54382f7b4768ce089df97d63487ace5afc7615e4a1727d3eddab2cfc32d94b29
      digest: sha256:33bef0ab29a18512338f047dc346f73b376c5c6fbfdfe17e7ee6ef313554350a
      version: 1
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    log:
      digest: sha256:ca27ac836cf317b055910c4f1d581ac754d92b27326ec3bd26476a5a98151584
      name: 3/check-scan.report.log
    producer:
      pod: reviewing-b6bdc61b-3-verify
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 3
    summary: 'Step 6 of 6 passed: scan/report found nothing in the report and the
      commit message.'
    type: Report
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:06Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-3-scan.security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: e48f0008-633a-48d1-8f07-da21f8bd8a1f
  spec:
    check: scan/security
    inputs:
      definition: sha256:f955813382871f8c80dfbb218d9559d17a39433469335e41a243feb2478afd07
      digest: sha256:84fa9b267af00fc1474aae4a44e684390126b441dbf16b3c6e708a9a3e56e7d4
      version: 1
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    log:
      digest: sha256:f1cf2960e9396ff6fc3d206aa37250baf48bd83c17473c0ce5cd9fca25df660b
      name: 3/check-scan.security.log
    producer:
      pod: reviewing-b6bdc61b-3-verify
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 3
    summary: 'Step 5 of 6 passed: scan/security found nothing in what was added to
      1 file.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:30:05Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-3-test
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: 575d26fc-6101-4e85-b37e-31561110ed34
  spec:
    check: test
    inputs:
      definition: sha256:74436867728a742594246a57e37b5ab236c5d8bb49a80aa853ac192b0e7c8a56
      digest: sha256:04d73ea53f06991977663772c40bdd07bc5f7ad3411d1ec44e712c8f5b3203a7
      version: 1
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    log:
      digest: sha256:f29340472f40cef98b5f9465042a672cd1efaf87fa487c94fb3666f7866c510a
      name: 3/check-test.log
    producer:
      image: sha256:d731595908c1a61a7a77cc4c916cf2db4e22597fa8dc1d4708ad0e4de1222ec1
      pod: reviewing-b6bdc61b-3-verify
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 3
    summary: 'Step 4 of 6 passed: test exited with status 0 after 100ms.'
    type: Check
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:31:08Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-4-devices
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: d766618b-7daf-4c5f-bb04-6a86520cb11e
  spec:
    check: devices
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    producer:
      user: system:serviceaccount:e2e-m2h7m:ci
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 4
    summary: All is well.
    type: External
- apiVersion: lanekeeper.dev/v1alpha1
  kind: Evidence
  metadata:
    creationTimestamp: "2027-01-02T07:31:10Z"
    generation: 1
    labels:
      lanekeeper.dev/lane: reviewing
    name: reviewing-b6bdc61b-d1-signoff-security
    namespace: e2e-m2h7m
    ownerReferences:
    - apiVersion: lanekeeper.dev/v1alpha1
      controller: true
      kind: AgentLane
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    uid: cbeea859-4da6-4e13-974c-7ecb2e69e211
  spec:
    check: signoff/security
    lane:
      name: reviewing
      uid: abb246b1-39a7-490a-b44a-87f68e3ad5f7
    producer:
      user: security-reviewer
    result: Passed
    revision: 2c3403e0eb238f1563cf66fad127c223
    sequence: 5
    summary: security-reviewer signed off as security
    type: SignOff
