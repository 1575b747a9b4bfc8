# install_packages NAME... installs those Debian packages, unless all are there.
install_packages() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@"
  fi
}
