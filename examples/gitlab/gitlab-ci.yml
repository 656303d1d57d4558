# In the project's CI/CD settings, add KUBECONFIG as a file and LANEKEEPER_TOKEN as a masked variable.
include:
  - project: platform/lanekeeper # your mirror
    ref: main # pin a commit
    file: templates/gitlab-ci.yml

variables:
  LANEKEEPER_SOURCE: https://gitlab.example.com/platform/lanekeeper.git
  LANEKEEPER_VERSION: main
  LANEKEEPER_NAMESPACE: shop
  LANEKEEPER_USERS: "*=oidc:*"

test:
  image: node:24
  script: [npm ci, npm test]
  rules:
    # Or every comment would start a build.
    - if: $CI_PIPELINE_SOURCE != "trigger"

lane:
  extends: .lanekeeper-event

lane-by-hand:
  extends: .lanekeeper-manual

repair:
  extends: .lanekeeper-failed-build
  variables:
    LANEKEEPER_FIXES: test
