# error: anchor shares them
data:
  resource.customizations.health.Pod: &check return { status = "Suspended" }
  resource.customizations.health.batch_Job: *check
