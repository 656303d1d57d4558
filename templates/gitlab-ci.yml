# Jobs that start a lane and wait for it. Include this file and extend them, as
# examples/gitlab/gitlab-ci.yml does. docs/tasks/ci.md lists the variables.

.lanekeeper:
  image: golang:1.26
  variables:
    # The lane fetches the repository itself, and none of its code runs here.
    GIT_STRATEGY: none
    LANEKEEPER_SUMMARY: lane-summary.md
    LANEKEEPER_OUTPUT: lane-outputs.txt
  inherit:
    default: [tags]
  dependencies: []
  script:
    - |
      # A runner may keep the directory from an earlier job.
      rm -f "$LANEKEEPER_SUMMARY" "$LANEKEEPER_OUTPUT"
      if ! command -v kubectl-lane >/dev/null; then
        build=$(mktemp -d)
        git init --quiet "$build"
        git -C "$build" fetch --quiet --depth 1 -- "${LANEKEEPER_SOURCE:?name a clone of Lanekeeper, or use an image with kubectl-lane}" "${LANEKEEPER_VERSION:-HEAD}"
        git -C "$build" checkout --quiet FETCH_HEAD
        CGO_ENABLED=0 go -C "$build" build -o bin/ ./cmd/kubectl-lane
        PATH=$build/bin:$PATH
      fi
    - |
      status=0
      kubectl-lane ci gitlab || status=$?
      # A lane that waits for people has done all that it can.
      exit $((status == 4 || status == 6 ? 0 : status))
  allow_failure:
    exit_codes: [7] # a warning: merged without being verified
  artifacts:
    when: always
    expose_as: Lane summary
    paths: [lane-summary.md, lane-outputs.txt]

# A label or a comment, which a webhook brings to the project's pipeline trigger.
.lanekeeper-event:
  extends: .lanekeeper
  rules:
    - if: $CI_PIPELINE_SOURCE == "trigger"

# A job of an earlier stage failed.
.lanekeeper-failed-build:
  extends: .lanekeeper
  stage: .post
  variables:
    LANEKEEPER_BUILD_FAILED: "true"
  rules:
    - if: $CI_PIPELINE_SOURCE =~ /^(push|merge_request_event|schedule|web)$/ && $LANEKEEPER_BRIEF == null
      when: on_failure

# "New pipeline", with the variable LANEKEEPER_BRIEF.
.lanekeeper-manual:
  extends: .lanekeeper
  rules:
    - if: $CI_PIPELINE_SOURCE == "web" && $LANEKEEPER_BRIEF
