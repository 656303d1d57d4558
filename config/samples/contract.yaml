apiVersion: lanekeeper.dev/v1alpha1
kind: BackpressureContract
metadata:
  name: shop
spec:
  repositories:
    - url: https://git.example.com/acme/shop.git
      credentials: {name: shop-git}
  # The sandbox has no network, so the image brings the project's dependencies.
  image: registry.example.com/acme/shop-build:24
  agents:
    - name: codemod
      harness: Custom
      command: [./tools/codemod]
  policy:
    forbid:
      - name: frozen-auth
        paths: ["src/legacy/**"]
        reason: Frozen until the migration ends.
      - dependencies: [moment, request]
        reason: Use Intl and fetch.
    require:
      - reviewer: security
        onPaths: ["**/auth/**", "**/billing/**"]
  checks:
    - name: lint
      command: [npm, run, lint]
      bypassable: true
    - name: test
      command: [npm, test]
      inputs: ["src/**", "test/**", "package*.json"]
  budget:
    attempts: 4
    timeout: 1h
