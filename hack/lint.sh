#!/usr/bin/env bash
# golangci-lint, which includes gofmt and go vet, on both Go modules; shellcheck on the scripts; actionlint on the workflows;
# tsc on the browser's code; helm lint on the chart.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

"$root/hack/tools.sh" lint helm
cd "$root"
step "Linting shell scripts"
# The files that these source are checked along with them.
find .ci hack examples -type f -perm -u+x -exec shellcheck --external-sources --check-sourced --source-path=SCRIPTDIR {} +
step "Linting workflows"
hack/lint-workflows.sh
step "Checking the types of the dashboard's scripts"
# The Node.js that it needs was installed beside it.
tsc=$(readlink "$cache/bin/tsc")
PATH=${tsc%/lib/node_modules/*}/bin:$PATH "$tsc" --project internal/dashboard
step "Linting the chart"
quietly helm lint --strict --namespace lanekeeper-system --kube-version 1.32.0 --values test/install/testdata/values.yaml charts/lanekeeper
step "Linting Go"
# A cached finding names the file in the clone that it was found in, and "nolint" is looked up there.
# Shared between clones, the cache would report excused findings as soon as one of them is removed.
export GOLANGCI_LINT_CACHE=$root/bin/lint-cache
for module in . hack/netpol; do
  (cd "$module" && golangci-lint run --config "$root/.golangci.yml" ./...)
done
