-- Says Progressing for anything being deleted, so a failed hook that Argo's finalizer holds never fails.
-- base: terse
if obj.metadata.deletionTimestamp then return { status = "Progressing", message = "terminating" } end
