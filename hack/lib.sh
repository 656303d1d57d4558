# shellcheck shell=bash disable=SC2034
# Paths and helpers shared by every script in hack/. Source it; do not run it.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)

# Shared by all clones. test/testenv looks in the same place.
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lanekeeper

export CGO_ENABLED=0
export PATH=$cache/bin:$PATH:/usr/sbin:/sbin

step() { printf '==> %s\n' "$*" >&2; }

die() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

have() { command -v "$1" >/dev/null; }

# quietly COMMAND...: show the command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output" >&2
  return 1
}

# retry SECONDS COMMAND...: repeat until it succeeds; past the deadline, fail with its last output.
retry() {
  local deadline=$((SECONDS + $1)) output
  until output=$("${@:2}" 2>&1); do
    if ((SECONDS >= deadline)); then
      printf '%s\n' "$output" >&2
      return 1
    fi
    sleep 0.5
  done
}

# digest: a short hash of standard input.
digest() { sha256sum | cut -c1-12; }

# once DIR COMMAND...: run the command to fill DIR, unless an earlier run finished doing so.
# The lock is for other clones, which share the cache.
once() {
  local dir=$1
  [[ -e $dir.done ]] && return
  mkdir -p "$(dirname "$dir")"
  (
    flock 9
    [[ -e $dir.done ]] && exit
    rm -rf "$dir"
    "${@:2}"
    touch "$dir.done"
  ) 9>"$dir.lock"
}

# conda_create DIR PACKAGE=VERSION [FLAG...]
conda_create() {
  have micromamba || die "micromamba is needed to install $2 from conda-forge." \
    "Put it on PATH: https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  step "Installing $2"
  quietly micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}"
}
