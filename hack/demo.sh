#!/usr/bin/env bash
# Plays two lanes on the cluster of `make up`, one to be published and one to be caught. It fails unless each step happens.
set -euo pipefail
source "$(dirname "$0")/cluster/lib.sh"
source "$(dirname "$0")/narrate.sh"

lane=fix-redirect
signoff=signoff.lanekeeper.dev/security

status() { kubectl -n demo get agentlane $lane -o "jsonpath={.status.$1}"; }

server_git() { kubectl -n git-server exec deploy/git-server -- git -C /srv/git/shop.git "$@"; }

# evidence CHECK RESULT: the specs of this lane's matching Evidence, oldest first.
evidence() {
  kubectl -n demo get evidence -l lanekeeper.dev/lane=$lane -o json |
    jq --arg uid "$uid" --arg check "$1" --arg result "$2" \
      '[.items[].spec | select(.lane.uid == $uid and .check == $check and .result == $result)] | sort_by(.sequence)'
}

has_evidence() { [[ $(evidence "$1" "$2") != "[]" ]]; }

in_phase() { [[ $(status phase) == "$1" ]]; }

# await WHAT COMMAND...: gives up as soon as the lane has stopped without it.
await() {
  local deadline=$((SECONDS + 300)) phase
  while phase=$(status phase); ! "${@:2}"; do
    if [[ $phase =~ ^(Blocked|Failed|Cancelled|Succeeded)$ ]] || ((SECONDS > deadline)); then
      kubectl -n demo get agentlanes,evidence,pods >&2
      die "expected $1, but the lane is ${phase:-not started}"
    fi
    sleep 1
  done
}

# show_failure CHECK PATTERN: waits for the check to fail for that reason, and prints its summary.
show_failure() {
  local summary
  await "$1 to fail" has_evidence "$1" Failed
  summary=$(evidence "$1" Failed | jq -r '.[0].summary')
  run kubectl -n demo get evidence -l lanekeeper.dev/lane=$lane
  printf '\nWhat the agent is told:\n%s\n' "$summary"
  [[ $summary == *$2* ]] || die "the summary does not match $2"
}

require_cluster
cd "$root"
PATH=$root/bin:$PATH
# What an earlier run left.
quietly kubectl -n demo delete agentlane $lane bulk-discount --ignore-not-found
server_git update-ref -d refs/heads/lanekeeper/demo/$lane

scene "The contract sets the rules. Its agent is a script, not a model"
run cat examples/workspace/contract.yaml

scene "A lane aimed at a forbidden path is refused before any pod starts"
refused 'POLICY_DENIED' kubectl --as requester apply -f examples/lanes/refused.yaml
expect "refused lanes in the cluster" "" "$(kubectl get -f examples/lanes/refused.yaml --ignore-not-found -o name)"

scene "This lane is admitted"
run cat examples/lanes/$lane.yaml
run kubectl --as requester apply -f examples/lanes/$lane.yaml
uid=$(kubectl -n demo get agentlane $lane -o 'jsonpath={.metadata.uid}')

scene "Attempt 1 adds a forbidden package, and policy denies it"
show_failure policy 'POLICY_DENIED*moment'

scene "Attempt 2 removes the package but breaks a test"
show_failure test 'https://other.example/'
stale=$(evidence test Failed | jq -r '.[0].revision')

scene "Attempt 3 passes. It changes src/auth, so the lane is held for security"
await "the lane to be held for review" in_phase Reviewing
revision=$(status revision) tree=$(status tree) base=$(status baseCommit)
run kubectl -n demo get agentlanes $lane
run kubectl lane status $lane -n demo --as security-reviewer
run kubectl lane logs $lane -n demo --as security-reviewer
run kubectl lane diff $lane -n demo --as security-reviewer
expect "attempts" 3 "$(status attempts)"
for check in policy lint test; do
  expect "the revision that passed $check" "$revision" "$(evidence $check Passed | jq -r '.[-1].revision')"
done

scene "The requester holds the security role, yet cannot sign off their own lane"
refused 'requested' kubectl --as requester -n demo annotate agentlane $lane "$signoff=$revision"

scene "A sign-off for an earlier revision is refused"
refused 'stale' kubectl --as security-reviewer -n demo annotate agentlane $lane "$signoff=$stale"
expect "the phase after two refusals" Reviewing "$(status phase)"
expect "the branch before sign-off" "" "$(server_git for-each-ref refs/heads/lanekeeper/demo/$lane)"

scene "The reviewer signs off the current revision"
run kubectl --as security-reviewer -n demo annotate agentlane $lane "$signoff=$revision next stays on-site"
await "the lane to succeed" in_phase Succeeded
run kubectl -n demo wait agentlane $lane --for condition=Succeeded
run kubectl -n demo get evidence -l lanekeeper.dev/lane=$lane
expect "the revision signed off" "$revision" "$(evidence signoff/security Passed | jq -r '.[-1].revision')"

scene "The branch holds exactly the verified tree, on the verified base"
branch=$(status branch)
run kubectl -n git-server exec deploy/git-server -- git -C /srv/git/shop.git show --stat "$branch"
expect "the branch" lanekeeper/demo/$lane "$branch"
expect "the pushed tree" "$tree" "$(server_git rev-parse "$branch^{tree}")"
expect "the pushed commit's parent" "$base" "$(server_git rev-parse "$branch^@")"
printf '\nVerified tree %s on base %s is pushed as %s.\n' "$tree" "$base" "$branch"

scene "A second agent breaks the shop, and bends a test to hide it"
lane=bulk-discount
run cat examples/lanes/$lane.yaml
run kubectl --as requester apply -f examples/lanes/$lane.yaml
uid=$(kubectl -n demo get agentlane $lane -o 'jsonpath={.metadata.uid}')
await "the lane to be held for review" in_phase Reviewing
revision=$(status revision)
expect "the revision that passed its own tests" "$revision" "$(evidence test Passed | jq -r '.[-1].revision')"

scene "Its checks pass, but not with the base's tests, so it waits for the maintainer"
run kubectl -n demo get agentlanes $lane
run kubectl lane status $lane -n demo --as maintainer
expect "what the lane waits for" "sign-off by maintainer" "$(status waitingFor)"
page=$(kubectl lane status $lane -n demo --as maintainer)
for shown in 'What moved' 'shipping is free from 50.00' 'quantity: 2 }]), 5000);' 'quantity: 2 }]), 4995);'; do
  [[ $page == *"$shown"* ]] || die "the maintainer is not shown \"$shown\""
done
expect "the branch of the held lane" "" "$(server_git for-each-ref refs/heads/lanekeeper/demo/$lane)"
printf '\nNothing is pushed.\n'
