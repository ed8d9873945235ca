# yaml-language-server: $schema=schema.json
# The runners of Actions Runner Controller's scale sets, which by default scale to none.
name: arc
labels: [actions-ephemeral-runner=True]
container: runner
