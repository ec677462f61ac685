# shellcheck shell=bash disable=SC2034
# The compiler for WebAssembly, for the scripts that source this file.

WASM=wasm32-unknown-unknown
WASM_BUILD=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}/wasm")

# Runs a cargo command on the page's crate.
wasm_cargo() {
    local toolchain=$WASM_BUILD/toolchain with=(CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS="-C target-feature=+simd128,+relaxed-simd")
    if [[ ! -d $(rustc --print target-libdir --target $WASM) ]]; then
        if command -v micromamba >/dev/null; then
            # conda-forge's standard library fits only its own compiler.
            [[ -d $toolchain/lib/rustlib/$WASM ]] ||
                micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.96 rust-std-$WASM=1.96
            with+=(PATH="$toolchain/bin:$PATH" CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc)
        else
            rustup target add $WASM
        fi
    fi
    env "${with[@]}" cargo "$1" --config web/profile.toml --profile page --locked --package pugeye-web \
        --target $WASM --target-dir "$WASM_BUILD" "${@:2}"
}

# Makes a .wasm file into a module that a page can load, in the given folder, with and without relaxed SIMD.
bindgen() {
    cargo run --quiet --release --locked --manifest-path web/bindgen/Cargo.toml --target-dir "$WASM_BUILD/bindgen" -- "$@"
}
