name: Lanekeeper
description: Start a lane from an issue label, a comment, a failed build or a merge queue, wait for it, and write a job summary.

inputs:
  kubeconfig:
    description: The contents of a kubeconfig whose user has the role lanekeeper-lane-author. Without it, the job's own is used.
  namespace:
    description: The workspace. The default is the kubeconfig's.
  users:
    description: Who each login is in the cluster, as lines of LOGIN=NAME such as *=oidc:*, or *=* if the names are the same. Without it, nobody can sign these lanes off.
  label:
    description: The label that asks for a lane. The default is lanekeeper.
  command:
    description: The word that starts a comment which asks for a lane. The default is /lane.
  allow:
    description: The only logins that may ask by label or comment, one a line. The default is everyone with write access.
  brief:
    description: What the agent is to do, unless a comment says.
  repository:
    description: The repository's URL, if the contract does not list this one.
  agent:
    description: One of the contract's agents.
  scope:
    description: Globs for what the agent may change, one a line.
  fixes:
    description: The checks to repair when a build of the default branch fails, one a line.
  timeout:
    description: How long to wait. The lane goes on afterwards. The default is 50m.
  until:
    description: Merged waits on while the lane's pull request is open. The default is Opened.
  token:
    description: Reads who has write access, and a pull request's branches and author.
    default: ${{ github.token }}

outputs:
  outcome:
    description: Succeeded, Open, AwaitsReview, MergedUnverified, Blocked, Failed, Cancelled, TimedOut, Refused, Ignored or Error.
    value: ${{ steps.lane.outputs.outcome }}
  lane:
    description: The lane's name.
    value: ${{ steps.lane.outputs.lane }}
  revision:
    description: The lane's revision.
    value: ${{ steps.lane.outputs.revision }}
  branch:
    description: The branch that it published.
    value: ${{ steps.lane.outputs.branch }}
  pull_request:
    description: The URL of its pull request.
    value: ${{ steps.lane.outputs.pull_request }}

# No script holds an expression: inputs arrive in the environment, and the event in its file.
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false
    - name: Build kubectl-lane
      shell: bash
      run: CGO_ENABLED=0 go -C "$GITHUB_ACTION_PATH" build -buildvcs=false -o "$RUNNER_TEMP/kubectl-lane" ./cmd/kubectl-lane
    - name: Run the lane
      id: lane
      shell: bash
      env:
        LANEKEEPER_KUBECONFIG: ${{ inputs.kubeconfig }}
        LANEKEEPER_NAMESPACE: ${{ inputs.namespace }}
        LANEKEEPER_USERS: ${{ inputs.users }}
        LANEKEEPER_LABEL: ${{ inputs.label }}
        LANEKEEPER_COMMAND: ${{ inputs.command }}
        LANEKEEPER_ALLOW: ${{ inputs.allow }}
        LANEKEEPER_BRIEF: ${{ inputs.brief }}
        LANEKEEPER_REPOSITORY: ${{ inputs.repository }}
        LANEKEEPER_AGENT: ${{ inputs.agent }}
        LANEKEEPER_SCOPE: ${{ inputs.scope }}
        LANEKEEPER_FIXES: ${{ inputs.fixes }}
        LANEKEEPER_TIMEOUT: ${{ inputs.timeout }}
        LANEKEEPER_UNTIL: ${{ inputs.until }}
        LANEKEEPER_TOKEN: ${{ inputs.token }}
      run: |
        if [[ -n $LANEKEEPER_KUBECONFIG ]]; then
          KUBECONFIG=$(mktemp "$RUNNER_TEMP/kubeconfig.XXXXXX")
          export KUBECONFIG
          trap 'rm -f "$KUBECONFIG"' EXIT
          printf '%s\n' "$LANEKEEPER_KUBECONFIG" >"$KUBECONFIG"
        fi
        status=0
        # As one stream, all of it comes while workflow commands are stopped.
        "$RUNNER_TEMP/kubectl-lane" ci github 2>&1 || status=$?
        case $status in
          4 | 6) ;; # A lane that waits for people has done all that it can.
          7) echo '::warning::The pull request was merged without being verified.' ;;
          *) exit "$status" ;;
        esac
