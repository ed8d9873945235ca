-- Keeps a failed Pod of a Job at Progressing because the Job may retry.
-- base: defensive
do
  local job = (obj.metadata.labels or {})["batch.kubernetes.io/job-name"]
  if job and (obj.status or {}).phase == "Failed" then
    return { status = "Progressing", message = ("Job %s decides"):format(job) }
  end
end
