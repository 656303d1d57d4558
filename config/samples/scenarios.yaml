# A Node project whose changes each prove what they need to, and no more.
# docs/tasks/contracts.md explains the rules.
apiVersion: lanekeeper.dev/v1alpha1
kind: BackpressureContract
metadata:
  name: storefront
spec:
  repositories:
    - url: https://git.example.com/acme/storefront.git
      credentials: {name: storefront-git}
  image: registry.example.com/acme/storefront-build:24
  setup:
    command: [npm, ci]
  sandbox:
    egress: [registry.example.com]
  agents:
    - name: codemod
      harness: Custom
      command: [./tools/codemod]

  policy:
    require:
      # A person reads every diff. The security scan and the report check are built in.
      - reviewer: peer
      # To hold coverage too, add this. It makes the check test apply in every scenario.
      # - testCoverageDelta: ">= 0"

  checks:
    # No scenario or escalation names these two, so they apply to every change.
    - name: lint
      command: [npm, run, lint]
      bypassable: true
    - name: typecheck
      command: [npm, run, typecheck]

    - name: build
      command: [npm, run, build]
      inputs: ["src/**", "package*.json", "tsconfig*.json"]
    - name: test
      command: [npm, test]
      needs: [build]
      inputs: ["src/**", "test/**", "package*.json"]
      reports:
        junit: ["reports/junit*.xml"]
        coverage: coverage/lcov.info
    - name: regression
      command: [npm, run, "test:regression"]
      needs: [build]
      inputs: ["src/**", "test/**", "package*.json"]
      failsOnBaseWith: ["test/**"]
    - name: integration
      command: [npm, run, "test:integration"]
      needs: [build]
      inputs: ["src/**", "test/integration/**", "package*.json"]
      services:
        - name: redis
          image: redis:8
          command: [redis-server, --save, "", --dir, /tmp]
          port: 6379
    - name: fitness
      command: [npm, run, fitness]
      needs: [build]
      inputs: ["src/**", "fitness/**"]
      definedBy: [fitness/thresholds.json]
    - name: performance
      command: [npm, run, bench]
      needs: [build]
      inputs: ["src/**", "bench/**"]
      definedBy: [bench/budget.json]
      bypassable: true
    - name: interfaces
      command: [npm, run, "check:api"]
      needs: [build]
      inputs: ["src/**", "api/**"]
    - name: layering
      command: [npm, run, "check:layers"]
      inputs: ["src/**"]
      definedBy: [.dependency-cruiser.cjs]
    - name: configuration
      command: [npm, run, "check:config"]
      inputs: ["config/**", "deploy/**"]
    - name: rollout
      command: [npm, run, "check:rollout"]
      inputs: ["config/**", "deploy/**", Dockerfile]

  # The first is the scenario of a lane that declares none.
  scenarios:
    - name: bugfix
      checks: [build, test, regression]
      guidance: First write a test in test/regression that fails because of the bug. Then make the smallest change that passes it.
    - name: algorithm
      checks: [build, test, fitness, performance]
      plan: {}
      guidance: Keep the results within fitness/thresholds.json and the times within bench/budget.json. Report both, before and after.
    - name: structural
      checks: [build, test, integration, interfaces, layering]
      reviewers: [architect]
      plan: {reviewer: architect}
      guidance: Keep behaviour as it is. Name each interface that changes, and who uses it.
    - name: operations
      checks: [configuration, rollout]
      reviewers: [operator]
      guidance: Change configuration only. Say how to roll the change back.

  escalations:
    - name: source
      when: {paths: ["src/**", "test/**"]}
      checks: [test]
    - name: ranking
      when: {paths: ["src/ranking/**"]}
      scenarios: [algorithm]
    - name: deployment
      when: {paths: ["config/**", "deploy/**", Dockerfile]}
      scenarios: [operations]
    - name: across-teams
      when: {ownership: Crossed}
      scenarios: [structural]
    - name: new-owners
      when: {ownership: Changed}
      reviewers: [architect]
    - name: dependencies
      when: {dependenciesChanged: true}
      checks: [test, integration]
      reviewers: [security]
    - name: interface-shrinks
      when:
        expression: change.files.exists(f, f.path.glob("api/**") && f.deletions > 0)
      scenarios: [structural]

  skip:
    - name: docs
      paths: ["docs/**", "**/*.md"]

  scan:
    patterns:
      - name: internal-host
        regex: '[a-z0-9-]+\.corp\.example\.com'

  budget:
    attempts: 4
    timeout: 2h
  pace:
    maxActive: 4
    maxAwaitingReview: 6
    overlap: Queue
