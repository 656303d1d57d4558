#!/usr/bin/env bash
# actionlint on the example workflows, and on this repository's own if it has any.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

# actionlint knows an action's inputs and outputs only if the action is in the
# workflow's repository. So make one that holds both.
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
mkdir -p "$project/.git" "$project/.github/workflows"
cp "$root/action.yml" "$project"
for example in "$root"/examples/github/*.yml; do
  sed 's|uses: YOUR_ORG/lanekeeper@.*|uses: ./|' "$example" >"$project/.github/workflows/${example##*/}"
  grep -q 'uses: \./$' "$project/.github/workflows/${example##*/}" || die "$example does not use the action"
done
(cd "$project" && actionlint)
[[ ! -d $root/.github/workflows ]] || (cd "$root" && actionlint)
