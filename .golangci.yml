version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - forbidigo
    - gocheckcompilerdirectives
    - gocritic
    - intrange
    - lll
    - makezero
    - misspell
    - nilnesserr
    - nolintlint
    - nosprintfhostport
    - reassign
    - revive
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    depguard:
      # A group under e2e/internal imports only itself and the rows below it; docs/architecture.md draws them.
      rules:
        product:
          files: ["**/e2e/internal/**", "!$test"]
          deny:
            - {pkg: argohealth/e2e/cmd, desc: a library does not import a program}
            - {pkg: argohealth/e2e/entrypoint, desc: it is for main and TestMain}
            - {pkg: argohealth/e2e/test, desc: the product does not import its tests}
        live:
          files: ["**/e2e/internal/live/**"]
          list-mode: lax
          deny: &upward [{pkg: argohealth/e2e/internal, desc: imports run downward only}]
          allow:
            - argohealth/e2e/internal/live
            - argohealth/e2e/internal/operate
            - argohealth/e2e/internal/release
            - argohealth/e2e/internal/offline
            - argohealth/e2e/internal/infra
            - argohealth/e2e/internal/argo
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        operate:
          files: ["**/e2e/internal/operate/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/operate
            - argohealth/e2e/internal/offline
            - argohealth/e2e/internal/infra
            - argohealth/e2e/internal/argo
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        release:
          files: ["**/e2e/internal/release/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/release
            - argohealth/e2e/internal/offline
            - argohealth/e2e/internal/infra
            - argohealth/e2e/internal/argo
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        offline:
          files: ["**/e2e/internal/offline/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/offline
            - argohealth/e2e/internal/argo
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        infra:
          files: ["**/e2e/internal/infra/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/infra
            - argohealth/e2e/internal/argo
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        argo:
          files: ["**/e2e/internal/argo/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/argo
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        model:
          files: ["**/e2e/internal/model/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/model
            - argohealth/e2e/internal/base
        base:
          files: ["**/e2e/internal/base/**"]
          list-mode: lax
          deny: *upward
          allow:
            - argohealth/e2e/internal/base
    forbidigo:
      forbid:
        - pattern: ^(os\.(Setenv|Unsetenv|Exit)|signal\.Notify\w*|\w*log\.SetLogger|logrus\.(Set|Register)\w*)$
          msg: process-wide settings belong in e2e/entrypoint
    lll:
      line-length: 120
      tab-width: 4
    gocritic:
      disabled-checks: [ifElseChain]
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
          arguments:
            - allowTypesBefore: "*testing.T,testing.TB"
        - name: context-keys-type
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
    staticcheck:
      dot-import-whitelist: [github.com/onsi/gomega]
      # ST1005 is off because messages start with names such as Argo, Docker and Pod.
      checks: [all, -ST1000, -ST1003, -ST1005, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
  exclusions:
    presets: [std-error-handling]
    rules:
      - {linters: [forbidigo], path: ^e2e/(cmd|entrypoint)/|/bridge-stand-in/}
      # A struct tag cannot be broken.
      - {linters: [lll], source: 'jsonschema:"'}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
