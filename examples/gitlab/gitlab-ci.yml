# In the project's CI/CD settings, add the protected variables KUBECONFIG (a file) and LANEKEEPER_TOKEN (masked).
include:
  - project: platform/lanekeeper # your mirror
    ref: main # pin a commit
    file: templates/gitlab-ci.yml

variables:
  LANEKEEPER_SOURCE: https://gitlab.example.com/platform/lanekeeper.git
  LANEKEEPER_VERSION: main
  LANEKEEPER_NAMESPACE: shop
  # Before anyone can sign a lane off, say who each login is in the cluster (kubectl auth whoami):
  # LANEKEEPER_USERS: "*=oidc:*"

test:
  image: node:24
  script: [npm ci, npm test]
  rules:
    # Without a rule, every comment would start a build.
    - if: $CI_PIPELINE_SOURCE == "push"

lane:
  extends: .lanekeeper-event

lane-by-hand:
  extends: .lanekeeper-manual

repair:
  extends: .lanekeeper-failed-build
  variables:
    LANEKEEPER_FIXES: test
