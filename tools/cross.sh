# shellcheck shell=bash
# shellcheck disable=SC2154 # packages.sh sets root.
# Sourced after packages.sh: other toolchains, and rulepack's libraries for them from Debian's sources.

cache=${RULEPACK_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rulepack}
cross_libraries=(flatbuffers yaml-cpp nlohmann-json3 fmtlib cli11 pugixml)
zlib_files=(adler32 crc32 deflate inffast inflate inftrees trees zutil)

# need_from_conda FOLDER PACKAGE WHAT [MICROMAMBA OPTION...]: installs the package in that folder of the cache.
need_from_conda() {
  [[ ! -f $cache/$1/installed ]] || return 0
  command -v micromamba >/dev/null || {
    echo "This needs $3 on the PATH, or micromamba to install it." >&2
    exit 2
  }
  echo "Installing $2 in $cache/$1." >&2
  rm -rf "${cache:?}/$1"
  quietly micromamba create -y -p "$cache/$1" -c conda-forge "$2" "${@:4}"
  touch "$cache/$1/installed"
}

# Through an apt state of our own, so that the system's stays as it is.
fetch_sources() {
  [[ ! -d $cache/sources ]] || return 0
  need dpkg-dev
  local apt=(-o "Dir::Etc::SourceParts=$cache/apt/parts" -o "Dir::Etc::SourceList=$cache/apt/sources.list"
    -o "Dir::State::Lists=$cache/apt/lists" -o "Dir::Cache=$cache/apt") package release
  rm -rf "$cache/download"
  mkdir -p "$cache"/apt/{parts,lists/partial} "$cache/download"
  [[ ! -f /etc/apt/sources.list ]] || sed -n "s/^deb /deb-src /p" /etc/apt/sources.list >"$cache/apt/sources.list"
  [[ ! -f /etc/apt/sources.list.d/debian.sources ]] ||
    sed 's/^Types:.*/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >"$cache/apt/parts/debian.sources"
  quietly apt-get "${apt[@]}" update
  for package in "${cross_libraries[@]}" zlib; do
    # A mirror may list a security update whose sources it does not have.
    for release in $(apt-cache "${apt[@]}" showsrc --only-source "$package" | sed -n 's/^Version: //p' | sort -rV); do
      (cd "$cache/download" && apt-get "${apt[@]}" source "$package=$release" &>/dev/null) && continue 2
    done
    echo "Debian's source package $package could not be fetched." >&2
    return 1
  done
  mv "$cache/download" "$cache/sources"
}

# cross_build_zip PREFIX C_COMPILER ARCHIVER. minizip has no CMake project in zlib's sources.
cross_build_zip() (
  cd "$cache/sources"/zlib-*/ || exit
  local objects=$1-build/zip name
  mkdir -p "$objects"/{z,minizip} "$1/include/minizip"
  for name in "${zlib_files[@]}"; do quietly "$2" -O2 -c "$name.c" -o "$objects/z/$name.o"; done
  for name in ioapi unzip zip; do quietly "$2" -O2 -I. -c "contrib/minizip/$name.c" -o "$objects/minizip/$name.o"; done
  for name in z minizip; do "$3" rcs "$1/lib/lib$name.a" "$objects/$name"/*.o; done
  cp zlib.h zconf.h "$1/include"
  cp contrib/minizip/*.h "$1/include/minizip"
)

# cross_build_libraries PREFIX C_COMPILER ARCHIVER [CMAKE OPTION...]
cross_build_libraries() {
  local prefix=$1 library
  [[ ! -f $prefix/done ]] || return 0
  fetch_sources
  for library in "${cross_libraries[@]}"; do
    quietly cmake -S "$cache/sources/$library"-*/ -B "$prefix-build/$library" -G Ninja "${@:4}" -DBUILD_TESTING=OFF \
      -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=None \
      -DFLATBUFFERS_BUILD_{TESTS,FLATC,FLATHASH}=OFF -DYAML_CPP_BUILD_{TESTS,TOOLS}=OFF -DJSON_BuildTests=OFF \
      -DFMT_{TEST,DOC}=OFF -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF
    quietly ninja -C "$prefix-build/$library" install
  done
  cross_build_zip "$prefix" "$2" "$3"
  cp -rL /usr/include/{xxhash.h,utf8cpp} "$prefix/include"
  rm -rf "$prefix-build"
  touch "$prefix/done"
}

# cross_build PLATFORM SYSTEM COMPILER FLAGS [TARGET...] builds in build/PLATFORM.
cross_build() {
  local prefix=$cache/$1-libraries
  local toolchain=(-DCMAKE_SYSTEM_NAME="$2" -DCMAKE_CXX_COMPILER="$3" -DCMAKE_C_COMPILER="${3/g++/gcc}" -DCMAKE_CXX_FLAGS="$4"
    -DCMAKE_EXE_LINKER_FLAGS=-static -DCMAKE_FIND_ROOT_PATH="$prefix")
  cross_build_libraries "$prefix" "${3/g++/gcc}" "${3%g++*}ar" "${toolchain[@]}"
  quietly cmake -S "$root" -B "$root/build/$1" -G Ninja -DCMAKE_BUILD_TYPE=None -DBUILD_TESTING=OFF "${toolchain[@]}" \
    -DCMAKE_PREFIX_PATH="$prefix" -DRULEPACK_FLATC="$(command -v flatc)" -DRULEPACK_SELF_CONTAINED=ON
  compile "$1" "${@:5}"
}

# build_for_windows [TARGET...]
build_for_windows() {
  need g++-mingw-w64-x86-64-posix
  cross_build windows-x86_64 Windows x86_64-w64-mingw32-g++-posix "-O2 -DNDEBUG -Wa,-mbig-obj" "$@"
}

need_wine() {
  need wine wine64
  export LC_ALL=C.UTF-8 WINEPREFIX=$root/build/wine WINEDEBUG=-all
  quietly wineboot
}

# Puts the .NET SDK on the PATH, from conda-forge if there is none.
need_dotnet() {
  if ! command -v dotnet >/dev/null; then
    need_from_conda dotnet-8 dotnet-sdk=8 "the .NET SDK 8"
    export DOTNET_ROOT=$cache/dotnet-8/lib/dotnet
    PATH=$DOTNET_ROOT:$PATH
  fi
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 \
    DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1 DOTNET_GENERATE_ASPNET_CERTIFICATE=false
}
