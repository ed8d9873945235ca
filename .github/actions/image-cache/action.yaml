name: Image cache
description: Keeps the published images between runs, since their registries rate-limit shared runners.

inputs:
  argo-version:
    description: The Argo CD release that the job runs, if it is not the default.
    default: default

runs:
  using: composite
  steps:
    # The hashed files name the node image and the releases. An entry that is missing or damaged is pulled again.
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/argohealth/entries/pulled-*
          ~/.cache/argohealth/entries/install-yaml-*
        key: >-
          images-${{ runner.arch }}-${{ inputs.argo-version }}-${{
          hashFiles('e2e/internal/infra/images/published.go', 'manifests/argo/versions.yaml') }}
