# docs/install.md says how to turn this on.
name: Publish

on:
  push:
    branches: [main]
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  # Cargo.toml's rust-version.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  build-page:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target wasm32-unknown-unknown
      - run: scripts/web --build --hearing
      - uses: actions/upload-pages-artifact@v4
        with:
          path: target/web

  publish-page:
    needs: build-page
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  # A package fits only the system that it is built on.
  build-deb:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: scripts/build-deb
      - uses: actions/upload-artifact@v4
        with:
          name: deb
          path: target/pugeye_*.deb
          if-no-files-found: error

  # A job of its own, so that no dependency's build script runs with leave to write.
  release:
    needs: build-deb
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: deb
      - run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes "The .deb is for Ubuntu 24.04 on amd64."
          gh release upload "$GITHUB_REF_NAME" pugeye_*.deb --clobber
