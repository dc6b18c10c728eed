#!/bin/sh
# Builds dist/wizards-arena-VERSION-ARCH-linux.tar.gz: static programs, and what a sysop reads.
set -eu
cd "$(dirname "$0")/.."

target=$(rustc --print host-tuple)
version=$(cargo pkgid | sed 's/.*[#@]//')
name=wizards-arena-$version-${target%%-*}-linux

# Naming the target keeps these flags away from build scripts and macros, which cannot be static.
RUSTFLAGS="-C target-feature=+crt-static --remap-path-prefix=$HOME=~" \
    cargo build --release --locked --features server --target "$target"

stage=dist/$name
rm -rf "$stage"
mkdir -p "$stage"
for program in wizard wa-util advent tinymud wa-server; do
    cp "${CARGO_TARGET_DIR:-target}/$target/release/$program" "$stage"
    if ldd "$stage/$program" 2>/dev/null | grep -q '=>'; then
        echo "$program is not static" >&2
        exit 1
    fi
done
cp -R SYSOP.TXT FILE_ID.DIZ CONFIG.WA.example LICENSE README.md docs samples samples/install-xtrn.ini "$stage"
chmod -R u=rwX,go=rX "$stage"

# No folder inside, because boards look for FILE_ID.DIZ at the top.
tar -C "$stage" --owner=0 --group=0 --numeric-owner --sort=name -czf "$stage.tar.gz" $(ls "$stage")
rm -r "$stage"
echo "$stage.tar.gz"
