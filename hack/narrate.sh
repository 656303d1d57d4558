# shellcheck shell=bash
# Shows commands as a user would type them, and checks what they do.

scene() { printf '\n\n### %s\n' "$*"; }

prompt() {
  local word line='$'
  for word; do
    [[ $word =~ ^[[:alnum:]./=:,_-]+$ ]] || word=${word@Q}
    line+=" $word"
  done
  printf '\n%s\n' "$line"
}

# run COMMAND...: it must succeed.
run() {
  prompt "$@"
  "$@" || die "that command should have succeeded"
}

# refused TEXT COMMAND...: it must fail, and for the reason that TEXT names.
refused() {
  local output
  prompt "${@:2}"
  output=$("${@:2}" 2>&1) && die "that command should have been refused, but said: $output"
  printf '%s\n' "$output"
  [[ $output == *"$1"* ]] || die "the refusal does not say \"$1\""
}

# expect WHAT WANT GOT
expect() { [[ $3 == "$2" ]] || die "$1: got \"$3\", want \"$2\""; }
