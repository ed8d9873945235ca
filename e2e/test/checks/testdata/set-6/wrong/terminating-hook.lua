-- Says Progressing for every deleted Pod, although a hook held by Argo's finalizer must still give its result.
-- base: shipped
if obj.metadata.deletionTimestamp then return { status = "Progressing", message = "Terminating" } end
