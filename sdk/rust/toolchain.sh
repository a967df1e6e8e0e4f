#!/bin/sh
# Prints the directory of a cargo that can build for WebAssembly. If the PATH has
# none, it installs conda-forge's into the user's cache directory, once.
set -eu
version=1.96.0
target=wasm32-unknown-unknown
home=${XDG_CACHE_HOME:-$HOME/.cache}/runnel/rust-$version

if command -v cargo >/dev/null && [ -d "$(rustc --print target-libdir --target $target)" ]; then
	dirname "$(command -v cargo)"
	exit
fi
if [ ! -e "$home/installed" ]; then
	if ! command -v micromamba >/dev/null; then
		echo "This needs Rust with the target $target (rustup target add $target), or micromamba to install it." >&2
		exit 1
	fi
	micromamba create --quiet --yes --prefix "$home" --override-channels --channel conda-forge \
		rust=$version rust-std-$target=$version >&2
	touch "$home/installed"
fi
echo "$home/bin"
