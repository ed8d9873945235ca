-- A failed Pod of an indexed Job is called Progressing because the Job will retry it.
-- base: decision-table
local index = (obj.metadata.annotations or {})["batch.kubernetes.io/job-completion-index"]
if index and (obj.status or {}).phase == "Failed" then
  return { status = "Progressing", message = ("Index %s will be retried"):format(index) }
end
