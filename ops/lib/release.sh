# shellcheck shell=bash disable=SC2154
# The files of a release, as ops/install.sh expects them.

# pack_archive BINARY TARGET FOLDER
pack_archive() {
  local name=regy-pc-agent-$2.tar.gz sum=(sha256sum)
  has sha256sum || sum=(shasum -a 256)
  cd "$called_from" || exit
  mkdir -p "$3"
  tar -czf "$3/$name" -C "$root" LICENSE -C "$(cd "$(dirname "$1")" && pwd)" regy-pc-agent
  (cd "$3" && "${sum[@]}" "$name" >"$name.sha256")
}

# print_installer REPOSITORY_URL TAG
print_installer() {
  [[ $1$2 =~ ^[[:alnum:]:/._+-]+$ ]] || fail "\`$1 $2\` is no plain URL and tag." "Leave out any special character."
  sed -e "s|^published_repository=$|&$1|" -e "s|^published_version=$|&$2|" ops/install.sh
}
