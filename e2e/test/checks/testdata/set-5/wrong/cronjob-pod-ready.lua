-- A running, ready Pod of a CronJob's Job is Healthy, where Argo says Progressing.
-- base: rule-table
do
  local owner = (obj.metadata.ownerReferences or {})[1] or {}
  local first = ((obj.status or {}).containerStatuses or {})[1] or {}
  if owner.kind == "Job" and owner.name:match("%-%d%d%d%d%d%d%d%d$") and first.ready then
    return { status = "Healthy", message = "Scheduled run in progress" }
  end
end
