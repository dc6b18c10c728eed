#!/bin/sh
# Usage: scripts/release.sh [x86_64-linux | aarch64-linux | x86_64-windows]...
# Builds those archives, or all three, in dist/: programs that need no library, and what a sysop reads.
# docs/architecture.md lists the compilers that it needs.
set -eu
cd "$(dirname "$0")/.."

version=$(cargo pkgid | sed 's/.*[#@]//')
programs="wizard wa-util advent tinymud wa-server"
papers="SYSOP.TXT WINDOWS.TXT FILE_ID.DIZ CONFIG.WA.example LICENSE README.md docs"
# Each is part of Windows 10.
windows_dlls='advapi32|api-ms-win-core-.*|bcrypt|bcryptprimitives|combase|kernel32|msvcrt|ntdll|ole32|oleaut32|shell32|user32|userenv|ws2_32'

fail() {
    echo "$1" >&2
    exit 1
}

# Copies a target's programs, whose names end in $2, to $stage.
build() {
    sources=$(realpath -m "$(rustc --print sysroot)/lib/rustlib/src/rust")
    # Naming the target keeps these flags away from build scripts and macros, which cannot be static.
    CARGO_ENCODED_RUSTFLAGS=$(printf '%s\037%s\037%s' -Ctarget-feature=+crt-static \
        "--remap-path-prefix=$HOME=~" "--remap-path-prefix=$sources=rust") \
        scripts/cross.sh "$1" build --profile dist --locked --features server
    for program in $programs; do
        cp "${CARGO_TARGET_DIR:-target}/$1/dist/$program$2" "$stage"
    done
}

pack_for_linux() {
    build "$1-unknown-linux-gnu" ""
    for program in $programs; do
        needs=$(readelf --dynamic "$stage/$program")
        case $needs in *NEEDED*) fail "$program is not static" ;; esac
    done
    cp -R $papers samples samples/install-xtrn.ini "$stage"
    rm -r "$stage/samples/windows"
    chmod -R u=rwX,go=rX "$stage"
    tar -C "$stage" --owner=0 --group=0 --numeric-owner --sort=name -czf "$stage.tar.gz" $(ls "$stage")
    echo "$stage.tar.gz"
}

pack_for_windows() {
    build x86_64-pc-windows-gnu .exe
    imports=$(x86_64-w64-mingw32-objdump --private-headers "$stage"/*.exe)
    if echo "$imports" | grep 'DLL Name:' | grep -Eiv " ($windows_dlls)\.dll\$" >&2; then
        fail "a program needs a DLL that Windows may lack"
    fi
    cp -R $papers samples/windows/install-xtrn.ini "$stage"
    mv "$stage/LICENSE" "$stage/LICENSE.TXT"
    sed -i 's/(LICENSE)/(LICENSE.TXT)/' "$stage/README.md"
    cp -R samples/windows "$stage/samples"
    cp samples/*.SYS samples/*.DEF samples/*.CFG samples/Caddyfile "$stage/samples"
    find "$stage" -type f ! -name '*.exe' ! -name '*.png' -exec sed -i 's/\r\?$/\r/' {} +
    rm -f "$stage.zip"
    (cd "$stage" && zip -q -r -X "../$name.zip" FILE_ID.DIZ $(ls))
    echo "$stage.zip"
}

[ $# -gt 0 ] || set -- x86_64-linux aarch64-linux x86_64-windows
for platform; do
    name=wizards-arena-$version-$platform
    # The archive has no folder inside, because boards look for FILE_ID.DIZ at the top.
    stage=dist/$name
    case $platform in
    x86_64-linux | aarch64-linux) pack="pack_for_linux ${platform%-linux}" ;;
    x86_64-windows) pack=pack_for_windows ;;
    *) fail "$platform is not x86_64-linux, aarch64-linux or x86_64-windows" ;;
    esac
    rm -rf "$stage"
    mkdir -p "$stage"
    $pack
    rm -r "$stage"
done
