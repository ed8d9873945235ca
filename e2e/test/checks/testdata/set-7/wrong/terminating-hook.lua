-- Says Progressing for every Pod being deleted, so a finished hook held by Argo's finalizer never ends.
-- base: defensive
if obj.metadata.deletionTimestamp then return { status = "Progressing", message = "Terminating" } end
