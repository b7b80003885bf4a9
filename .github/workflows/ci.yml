name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  CARGO_TERM_COLOR: always

jobs:
  gate:
    name: Tests, lints and five JDKs
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            8
            11
            17
            21
            25
      - uses: mamba-org/setup-micromamba@v2
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
        shell: bash -el {0}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: conformance
          path: target/ci/reports

  fuzz:
    name: Fuzz JDK ${{ matrix.jdk }}, shard ${{ matrix.shard }}
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        jdk: [8, 11, 17, 21, 25]
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.jdk }}
      - uses: Swatinem/rust-cache@v2
      # The shards of one run share a seed, and each night has a new one.
      - run: >-
          cargo run --release --locked -- fuzz --seed "$GITHUB_RUN_NUMBER" --cases 1000000
          --engine model,vm,jdk --shard ${{ matrix.shard }}/4 --out findings
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings-${{ matrix.jdk }}-${{ matrix.shard }}
          path: findings
