name: argohealth lint
description: Find what is wrong with the Argo CD health checks in a repository, and annotate the pull request.

inputs:
  paths:
    description: The files and folders to lint, one a line.
    default: .
  strict:
    description: If true, advice fails the step too.
    default: "false"
  version:
    description: The tag of the release to run. It defaults to the ref of this action, which must then be such a tag.
  repository:
    description: The OWNER/NAME that has the release. It defaults to the repository of this action.
  sha256:
    description: The SHA-256 that the runner's archive must have. It defaults to the one in the release's checksums.txt.

runs:
  using: composite
  steps:
    # Inputs reach the script through the environment, so that none is ever shell code.
    - shell: bash
      run: sh "$GITHUB_ACTION_PATH/lint.sh"
      env:
        LINT_PATHS: ${{ inputs.paths }}
        LINT_STRICT: ${{ inputs.strict }}
        LINT_VERSION: ${{ inputs.version || github.action_ref }}
        LINT_REPOSITORY: ${{ inputs.repository || github.action_repository }}
        LINT_SHA256: ${{ inputs.sha256 }}
