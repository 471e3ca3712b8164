# shellcheck shell=bash
# Functions that install tools on a fresh Debian machine, and do nothing where the tools are there already.

TOOLS=${XDG_CACHE_HOME:-$HOME/.cache}/raypath-tools
OLDEST_RUST=$TOOLS/rust-1.94

need_packages() {
  if ! dpkg-query --status "$@" >/dev/null 2>&1; then
    local as_root=()
    [[ $EUID == 0 ]] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
}

need_rust_components() {
  if ! cargo fmt --version || ! cargo clippy --version; then
    rustup component add rustfmt clippy
  fi
}

need_oldest_rust() {
  if [[ ! -e $OLDEST_RUST/complete ]]; then
    command -v micromamba >/dev/null || { echo "micromamba is needed to install Rust 1.94" >&2; return 1; }
    rm -rf "$OLDEST_RUST"
    micromamba create -q -y -p "$OLDEST_RUST" -c conda-forge rust=1.94.0 rust-std-aarch64-unknown-linux-gnu=1.94.0
    touch "$OLDEST_RUST/complete"
  fi
}
