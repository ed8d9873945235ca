# error: given again at line 5
configs:
  cm:
    resource.customizations.health.Pod: return { status = "Suspended" }
    resource.customizations.health.Pod: return { status = "Degraded" }
