-- A finished hook that is being deleted stays Progressing although its finalizer holds it.
-- base: terse
if obj.metadata.deletionTimestamp then return { status = "Progressing", message = "Terminating" } end
