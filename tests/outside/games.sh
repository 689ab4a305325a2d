# shellcheck shell=bash
# shellcheck disable=SC2154 # tools/packages.sh sets root.
# Sourced by the scripts that install rulepack: builds and runs games with it, in the working folder.

expect() {
  [[ $1 == *"$2"* ]] || { echo "Expected \"$2\", but got \"$1\"." >&2 && exit 1; }
}

# try_c_game PREFIX. It builds with pkg-config and with CMake, and needs none of the C++ libraries' headers.
try_c_game() {
  local -x PKG_CONFIG_PATH
  local flags
  PKG_CONFIG_PATH=$(dirname "$(find "$1" -name rulepack.pc)")
  read -ra flags < <(pkg-config --cflags --libs rulepack-compiler)
  cc "$root/tests/outside/game.c" "${flags[@]}" -Wl,-rpath,"$PKG_CONFIG_PATH/.." -o c-game
  flatc -b --schema --no-warnings "$1/share/rulepack/schema/tessera4x.fbs"
  expect "$(./c-game tessera4x.bfbs)" passed
  quietly cmake -S "$root/tests/outside/c" -B c-build -G Ninja -DCMAKE_PREFIX_PATH="$1" -DCMAKE_DISABLE_FIND_PACKAGE_FlatBuffers=ON
  quietly ninja -C c-build
  expect "$(c-build/game tessera4x.bfbs)" passed
}

# try_game NAME PREFIX [CMAKE OPTION...]
try_game() (
  PATH=$2/bin:$PATH
  cp -r "$root/tests/outside" "$1-game" && cd "$1-game" || exit
  cp -r "$root/runtime/examples/saves.cpp" "$root/data/dungeon" .
  echo '{name: Outside, units: {spearman: {strength: 21}}}' >mod.yaml
  quietly cmake -S . -B build -G Ninja "${@:3}"
  quietly ninja -C build
  expect "$(build/game save build/mod.rulepack game.sav)" "strength 21"
  [[ $1 == fetched ]] || expect "$(rulepack info build/mod.rulepack)" "$(build/restore <game.sav)"

  [[ $1 == fetched ]] || try_c_game "$2"

  sed -i s/21/22/ mod.yaml
  sed -i 's/floors: ubyte = 10/floors: ubyte = 20/' dungeon/dungeon.fbs
  quietly ninja -C build
  expect "$(build/game save build/mod.rulepack game.sav)" "strength 22"
  expect "$(rulepack explain build/packs/own.rulepack floors)" "floors is 24"
  printf redrawn >dungeon/mods/glacier/art/goblin.png
  quietly ninja -C build
  expect "$(rulepack info build/packs/own.rulepack)" "art/goblin.png (7 bytes)"
  echo "A game builds and runs with rulepack from: $1"
)

# try_packages FOLDER, which has a .deb and a .tar.gz. They stay installed in deb and tarball.
try_packages() {
  mkdir -p deb/var/lib/dpkg tarball
  quietly dpkg --root="$PWD/deb" --force-not-root --force-bad-path --log=/dev/null --unpack "$1"/*.deb
  try_game deb "$PWD/deb/usr" -DCMAKE_PREFIX_PATH="$PWD/deb/usr"
  tar -xf "$1"/*.tar.gz -C tarball --strip-components=1
  try_game tarball "$PWD/tarball" -DCMAKE_PREFIX_PATH="$PWD/tarball"
  # The machine that builds rulepack has all its libraries, so running a game there cannot show which ones are needed.
  if objdump -p tarball/bin/rulepack tarball/lib/*.so | grep NEEDED | grep -vE ' (ld-linux|lib(c|m|gcc_s|stdc\+\+)\.so)'; then
    echo "The download for Linux needs those libraries, which are not the system's." >&2 && exit 1
  fi
}
