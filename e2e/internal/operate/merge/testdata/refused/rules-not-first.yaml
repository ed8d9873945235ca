# error: the worker rules must stand first
data:
  resource.customizations.health.Pod: |
    do return { status = "Suspended" } end
    -- BEGIN argohealth worker rules
    -- END argohealth worker rules
