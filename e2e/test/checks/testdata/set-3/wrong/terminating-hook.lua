-- A terminating Pod is always Progressing, so a finished hook held by Argo's finalizer never reports its result.
-- base: shipped
if (obj.metadata or {}).deletionTimestamp then
  return { status = "Progressing", message = "Pending deletion" }
end
