apiVersion: lanekeeper.dev/v1alpha1
kind: BackpressureContract
metadata: {name: shop, namespace: demo}
spec:
  repositories:
    - url: https://10.90.0.10/shop.git
      credentials: {name: shop-git}
      pushCredentials: {name: shop-git-push}
  image: local.test/toolchain:1
  agents:
    # A script, not a model: it does the same whatever the brief says.
    - name: scripted
      harness: Custom
      command: [sh, tools/scripted-agent.sh]
  policy:
    forbid:
      - name: frozen-legacy
        paths: ["src/legacy/**"]
        reason: Frozen until the migration ends.
      - name: retired-packages
        dependencies: [moment, request]
        reason: Use Intl and fetch.
    require:
      - reviewer: security
        onPaths: ["**/auth/**"]
  checks:
    - name: lint
      command: [npm, run, lint]
    - name: test
      command: [npm, test]
      inputs: ["src/**", "test/**", "package*.json"]
  budget: {attempts: 4, timeout: 15m}
