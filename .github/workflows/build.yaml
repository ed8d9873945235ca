# Compiles the programs once, for every job of the nightly run or of a release's matrix. They are the artifact "bin".
name: Build

on:
  workflow_call:

permissions:
  contents: read

jobs:
  build:
    name: Compile
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: make build
      # Beside argohealth, as in an archive, it spares each run a compilation of its own.
      - run: go build -trimpath -ldflags "-s -w" -o bin/ ./e2e/internal/infra/images/bridge-stand-in
        env:
          CGO_ENABLED: "0"
      - uses: actions/upload-artifact@v7
        with:
          name: bin
          path: bin/
          if-no-files-found: error
          overwrite: true
