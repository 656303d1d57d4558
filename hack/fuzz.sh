#!/usr/bin/env bash
# Runs every fuzz target on mutants of its seeds, which are the same on every run (see test/mutate).
# With FUZZTIME, such as 1m, Go's fuzzer searches for that long in each instead. It writes a failing
# input to the package's testdata/fuzz: commit that with the fix.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

cd "$root"
mapfile -t packages < <(grep -rl --include='*_test.go' '^func Fuzz' . | xargs dirname | sort -u)
if [[ -z ${FUZZTIME:-} ]]; then
  step "Fuzzing ${#packages[@]} packages"
  LANEKEEPER_MUTANTS=${LANEKEEPER_MUTANTS:-1000} exec go test -run '^Fuzz' "${packages[@]}"
fi
for package in "${packages[@]}"; do
  for target in $(go test -list '^Fuzz' "$package" | grep '^Fuzz'); do
    step "Fuzzing $target in $package"
    go test -run '^$' -fuzz "^$target\$" -fuzztime "$FUZZTIME" "$package"
  done
done
