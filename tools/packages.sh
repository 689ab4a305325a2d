# shellcheck shell=bash
# shellcheck disable=SC2034 # The scripts that source this file use its variables.
# Sourced by the other scripts: installs what they need, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

version=$(sed -n 's/^project(rulepack VERSION \([0-9.]*\).*/\1/p' "$root/CMakeLists.txt")
linux_download=rulepack-$version-linux-x86_64
windows_download=rulepack-$version-windows-x86_64

library_packages=(libflatbuffers-dev libyaml-cpp-dev nlohmann-json3-dev libxxhash-dev libfmt-dev libcli11-dev
  libutfcpp-dev libminizip-dev zlib1g-dev libpugixml-dev)
build_packages=(g++ cmake ninja-build flatbuffers-compiler "${library_packages[@]}")

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# Installs those of the Debian packages that are missing. Elsewhere, CMake names what it cannot find.
need() {
  local package missing=()
  if ! command -v apt-get >/dev/null || [[ -n ${RULEPACK_NO_INSTALL:-} ]]; then
    echo "Installing nothing here. This needs the like of Debian's: $*" >&2
    return
  fi
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing: ${missing[*]}" >&2
  as_root apt-get update -qq >&2
  quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}"
}

need_node() {
  command -v npm >/dev/null || need nodejs npm
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || quietly npm --prefix "$1" ci --no-audit --no-fund --ignore-scripts
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

# configure PRESET [CMAKE OPTION...]
configure() {
  quietly cmake -S "$root" --preset "$@"
}

# compile PRESET [TARGET...]
compile() {
  if [[ -t 2 ]]; then
    ninja -C "$root/build/$1" "${@:2}" >&2
  else
    quietly ninja -C "$root/build/$1" "${@:2}"
  fi
}
