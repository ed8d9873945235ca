# error: the existing Pod check:1: Lua
data: {resource.customizations.health.Pod: 'return }'}
