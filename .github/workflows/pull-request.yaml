name: Pull request

on:
  pull_request:
  push:
    branches: [main]
  workflow_call:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  offline:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        target: [test, lint]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: make "$TARGET"
        env:
          TARGET: ${{ matrix.target }}
          ARGOHEALTH_NEED_BROWSER: "1"

  core:
    name: Core profile
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: ./.github/actions/image-cache
      - run: make e2e PROFILE=core IMAGES=published
      - if: ${{ !cancelled() && hashFiles('out/summary.md') }}
        run: cat out/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: core
          path: out/
          overwrite: true
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: boot-logs-core
          path: ~/.cache/argohealth/boot-logs/
          if-no-files-found: ignore
          include-hidden-files: true
          overwrite: true
