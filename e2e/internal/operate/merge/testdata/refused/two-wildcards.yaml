# error: picks one at random
data:
  resource.customizations: |
    '*': {health.lua: return 1}
    'P*': {health.lua: return 2}
