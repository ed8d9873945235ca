# The Argo CD releases that `argohealth matrix` runs and `argohealth gate` requires.

# Only this very release will do.
exact:
  - v3.5.2

# The newest known patch of each minor release. `--newest` looks for a later one,
# and the gate accepts a later one in its place. These need the published images.
newestPatch:
  - v3.3.19
  - v3.4.19
  - v3.5.13
  - v3.6.7
