# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that Pugeye needs, for the scripts that source this file.

BUILD_PACKAGES=(build-essential pkg-config clang libclang-dev libopencv-dev libasound2-dev)
# What Pugeye uses as it runs: the voice, certificates for downloads, and a reader of HEIC photos.
PROGRAM_PACKAGES=(espeak-ng ca-certificates libheif-examples)
WINDOW_PACKAGES=(libgl1 libegl1 libglx-mesa0 libgl1-mesa-dri libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
    fontconfig fonts-quicksand fonts-noto-core fonts-noto-cjk)
# One test opens the real window on a display of its own, and one plays the desktop on a bus of its own.
# A WAV file whose header gives no length is read by ffmpeg.
TEST_PACKAGES=(xvfb xdotool xclip dbus ffmpeg)

fail() {
    echo "$0: $*" >&2
    exit 1
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

apt_as_root() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o Acquire::Retries=3 -o DPkg::Lock::Timeout=300 "$@")
    if ((EUID == 0)); then
        "${apt[@]}" >&2
    else
        command -v sudo >/dev/null || fail "sudo is missing: ask an administrator to install ${missing[*]:-the packages}"
        sudo "${apt[@]}" >&2
    fi
}

# Installs those of the named packages that are missing. With none missing it needs no root and no network.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "$0: this is not Debian or Ubuntu, so going on as if these were installed: $*" >&2
        return
    fi
    local package missing=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    if ((${#missing[@]})); then
        echo "Installing ${missing[*]}" >&2
        # One broken repository must not stop an install from the others.
        apt_as_root update || true
        apt_as_root install --yes --no-install-recommends "${missing[@]}" ||
            fail "apt could not install ${missing[*]}: check the internet connection and try again"
    fi
}

# Everything needed to build, test and run.
set_up() {
    command -v cargo >/dev/null || PATH=$PATH:$HOME/.cargo/bin
    command -v cargo >/dev/null || fail "Rust is missing: install it from https://rustup.rs"
    need_packages "${BUILD_PACKAGES[@]}" "${PROGRAM_PACKAGES[@]}" "${WINDOW_PACKAGES[@]}"
    # Newer releases keep the HEIC decoder in a package of its own.
    if [[ $(dpkg-query --status libheif1 2>/dev/null) == *libheif-plugin-libde265* ]]; then
        need_packages libheif-plugin-libde265
    fi
}
