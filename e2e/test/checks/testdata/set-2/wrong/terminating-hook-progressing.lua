-- Answers Progressing for any Pod being deleted, including a finished hook that Argo's finalizer holds.
-- base: terse
if obj.metadata.deletionTimestamp then return { status = "Progressing", message = "Terminating" } end
