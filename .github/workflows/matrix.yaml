# The full profile on each version, for the nightly run and for a release.
# The caller runs build.yaml first. Each job keeps its folder as the artifact argo-VERSION.
name: Matrix

on:
  workflow_call:
    outputs:
      versions:
        description: The versions that were to run, separated by commas.
        value: ${{ jobs.plan.outputs.list }}

permissions:
  contents: read

jobs:
  plan:
    name: Look up the newest patches
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    outputs:
      json: ${{ steps.versions.outputs.json }}
      list: ${{ join(fromJSON(steps.versions.outputs.json || '[]'), ',') }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prebuilt
      - id: versions
        run: |
          versions=$(make -o build versions NEWEST=1)
          echo "json=$versions" >>"$GITHUB_OUTPUT"

  run:
    name: Argo CD ${{ matrix.version }}
    needs: plan
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        version: ${{ fromJSON(needs.plan.outputs.json) }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/prebuilt
      - uses: ./.github/actions/image-cache
        with:
          argo-version: ${{ matrix.version }}
      - run: make -o build e2e PROFILE=full IMAGES=published
        env:
          ARGO_VERSION: ${{ matrix.version }}
          OUT: out/matrix/${{ matrix.version }}
      - if: always()
        uses: actions/upload-artifact@v7
        with:
          name: argo-${{ matrix.version }}
          path: out/matrix/
          overwrite: true
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: boot-logs-${{ matrix.version }}
          path: ~/.cache/argohealth/boot-logs/
          if-no-files-found: ignore
          include-hidden-files: true
          overwrite: true
