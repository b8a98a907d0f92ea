name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  archive:
    strategy:
      matrix:
        # The oldest Ubuntu on offer, so that the program runs with an older C library too.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: cargo install --locked cargo-dist@0.34.0
      - run: dist build --artifacts=host
      - if: runner.os == 'Linux'
        run: tests/archive target/distrib/jamb-x86_64-unknown-linux-gnu.tar.xz
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: |
            target/distrib/jamb-*.tar.xz*
            target/distrib/jamb-*.zip*

  draft:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" --notes "See CHANGELOG.md." jamb-*
        env:
          GH_TOKEN: ${{ github.token }}
