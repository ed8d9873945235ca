name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    uses: ./.github/workflows/pull-request.yaml

  build:
    uses: ./.github/workflows/build.yaml

  matrix:
    needs: build
    uses: ./.github/workflows/matrix.yaml

  gate:
    name: Gate, then pack
    needs: [checks, matrix]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # What is shipped is not built from a cache that other runs wrote.
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
          cache: false
      - uses: actions/download-artifact@v8
        with:
          pattern: argo-*
          merge-multiple: true
          path: out/matrix
      - run: make release
        env:
          VERSION: ${{ github.ref_name }}
          VERSIONS: ${{ needs.matrix.outputs.versions }}
      - run: make summary && cat out/matrix/summary.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: |
            dist/
            out/matrix/summary.md
            out/matrix/report.html
          if-no-files-found: error
          overwrite: true

  # The only job that may write, and it runs none of the project's code.
  publish:
    needs: gate
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file out/matrix/summary.md dist/* out/matrix/report.html
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
