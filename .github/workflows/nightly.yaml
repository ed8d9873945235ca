name: Nightly

on:
  schedule:
    - cron: "23 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    uses: ./.github/workflows/build.yaml

  matrix:
    needs: build
    uses: ./.github/workflows/matrix.yaml

  kuberay:
    name: KubeRay's operator
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prebuilt
      - uses: ./.github/actions/image-cache
      - run: make -o build kuberay IMAGES=published
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: kuberay
          path: out/
          overwrite: true
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: boot-logs-kuberay
          path: ~/.cache/argohealth/boot-logs/
          if-no-files-found: ignore
          include-hidden-files: true
          overwrite: true

  upgrade:
    name: diff against live servers
    needs: matrix
    if: ${{ !cancelled() && needs.matrix.outputs.versions }}
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: ./.github/actions/image-cache
        with:
          argo-version: several
      - run: make upgrade IMAGES=published
        env:
          VERSIONS: ${{ needs.matrix.outputs.versions }}

  # A job's condition cannot read secrets, so this job does it for the next.
  vendor-secrets:
    name: Are the vendor's secrets set?
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    permissions: {}
    outputs:
      set: ${{ steps.secrets.outputs.set }}
    steps:
      - id: secrets
        run: echo "set=$SET" >>"$GITHUB_OUTPUT"
        env:
          SET: ${{ secrets.BRIDGE_VALUES != '' && secrets.BRIDGE_SECRET != '' }}

  vendor:
    name: The vendor's chart
    needs: [build, vendor-secrets]
    if: needs.vendor-secrets.outputs.set == 'true'
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    env:
      ARGO_VERSION: v3.5.2
      IMAGES: published
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prebuilt
      - uses: ./.github/actions/image-cache
        with:
          argo-version: ${{ env.ARGO_VERSION }}
      - run: |
          umask 077
          printenv BRIDGE_VALUES >"$RUNNER_TEMP/values.yaml"
          printenv BRIDGE_SECRET >"$RUNNER_TEMP/secret.yaml"
        env:
          BRIDGE_VALUES: ${{ secrets.BRIDGE_VALUES }}
          BRIDGE_SECRET: ${{ secrets.BRIDGE_SECRET }}
      - run: make -o build e2e
        env:
          CHART: oci://registry-1.docker.io/britive/bridge-chart
          CHART_VERSION: 2.1.0
          VALUES: ${{ runner.temp }}/values.yaml
          SECRET: ${{ runner.temp }}/secret.yaml
          OUT: out/matrix/vendor
      - run: make -o build gate VENDOR_CHART=1 VERSIONS="$ARGO_VERSION"
      # Only the report is kept: saved Pods and logs would show how the tenant is set up.
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: vendor
          path: out/matrix/vendor/report.json
          overwrite: true

  summary:
    name: Summary and gate
    needs: [matrix, vendor]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prebuilt
      - uses: actions/download-artifact@v8
        with:
          pattern: argo-*
          merge-multiple: true
          path: out/matrix
      - run: make -o build gate IMAGES=published
        env:
          VERSIONS: ${{ needs.matrix.outputs.versions }}
      # After the gate, which requires the full profile of every report that it finds.
      - if: ${{ !cancelled() && needs.vendor.result != 'skipped' }}
        uses: actions/download-artifact@v8
        with:
          name: vendor
          path: out/matrix/vendor
      - if: ${{ !cancelled() }}
        run: make -o build summary
      - if: ${{ !cancelled() && hashFiles('out/matrix/summary.md') }}
        run: cat out/matrix/summary.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: summary
          path: out/matrix/
          overwrite: true
