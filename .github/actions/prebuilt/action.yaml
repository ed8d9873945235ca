name: Prebuilt programs
description: Puts what build.yaml compiled in bin/. Later steps run `make -o build`, which takes it as it is.

runs:
  using: composite
  steps:
    # Go fetches and verifies Argo CD's install.yaml. Its large cache of compiled code is of no use here.
    - uses: actions/setup-go@v7
      with:
        go-version-file: go.mod
        cache: false
    - uses: actions/download-artifact@v8
      with:
        name: bin
        path: bin
    # An artifact keeps no file modes.
    - run: chmod +x bin/*
      shell: bash
