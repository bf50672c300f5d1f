# shellcheck shell=bash
# Messages, version numbers and clean-up.

say() { printf '==> %s\n' "$*" >&2; }

# fail CAUSE WAY_OUT
fail() {
  printf 'error: %s\nhint: %s\n' "$1" "$2" >&2
  exit 1
}

has() { command -v "$1" >/dev/null; }

# new_enough PROGRAM OLDEST: whether it runs and reports that version or a later one.
new_enough() {
  local output
  output=$("$1" --version 2>&1) && [[ $output =~ [0-9]+\.[0-9]+\.[0-9]+ ]] &&
    printf '%s\n' "$2" "${BASH_REMATCH[0]}" | sort --version-sort --check=quiet
}

# hash_sources FIND_ARGUMENTS: one hash over the names and contents of those files.
hash_sources() {
  local sum=(sha256sum)
  has sha256sum || sum=(shasum -a 256)
  find "$@" -type f ! -name '.*' -print0 | LC_ALL=C sort -z | xargs -0 "${sum[@]}" | "${sum[@]}" | cut -c1-64
}

# Sets `scratch` to a folder that is removed on exit.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}
