#!/usr/bin/env bash
# Runs the parts of the benchmark that are named, or the usual ones, and prints the
# tables of docs/performance.md. ROUNDS sets how often the lanes are timed.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

results=$(mktemp)
trap 'rm -f "$results"' EXIT

# record ARGUMENT...: run go test, show its output as it comes, and keep it.
record() { go test -count=1 -timeout 60m "$@" | tee -a "$results" >&2; }

on_cluster() {
  [[ ${cluster_is_up:-} ]] || make --no-print-directory up >&2
  cluster_is_up=yes
  KUBECONFIG=$root/bin/kubeconfig PATH=$root/bin:$PATH record -tags e2e -v "$@"
}

benchmark() {
  hack/tools.sh envtest
  LANEKEEPER_REQUIRE_ENVTEST=1 record -run '^$' -p 1 -bench "$@"
}

part_lane() { on_cluster -run TestOneLane ./test/bench/lane -rounds "${ROUNDS:-0}"; }
part_twenty() { on_cluster -run TestTwentyLanes ./test/bench/lane -rounds "${ROUNDS:-0}"; }
part_large() { on_cluster ./test/bench/large; }
part_hook() { benchmark Hook ./runner/feedback; }
part_policy() { benchmark Judge -benchtime 5x ./internal/policy; }
part_scale() { benchmark Scale ./test/integration; }
part_packages() { benchmark . -benchmem ./internal/...; }

(($#)) || set -- lane twenty scale hook policy
for part; do
  have "part_$part" || die "there is no part $part; choose from: $(compgen -A function part_ | sed 's/^part_//' | xargs)"
done
for part; do
  step "Measuring: $part"
  "part_$part"
done

printf '\n| Measure | Result | Baseline | Ratio |\n|---|---|---|---|\n'
awk '
  /^\| / { print }
  # Go prints a name, a count, and then pairs of a figure and its unit.
  /^Benchmark/ && $2 ~ /^[0-9]+$/ {
    name = $1; sub(/^Benchmark/, "", name); sub(/-[0-9]+$/, "", name)
    figures = ""
    for (i = 3; i < NF; i += 2) {
      figures = figures (i > 3 ? ", " : "") ($(i + 1) == "ns/op" ? sprintf("%.4g ms", $i / 1e6) : $i " " $(i + 1))
    }
    print "| " name " | " figures " | | |"
  }' "$results"

if grep -q '^pod |' "$results"; then
  printf '\n| Lanes at once | Pod | Created to started | Started to result | Result to next pod |\n|---|---|---|---|---|\n'
  sed -n 's/^pod |/|/p' "$results"
fi
