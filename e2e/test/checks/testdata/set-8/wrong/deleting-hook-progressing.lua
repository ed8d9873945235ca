-- A Pod that is being deleted is always Progressing, although Argo asks about hooks that hold its finalizer.
-- base: classes
if obj.metadata.deletionGracePeriodSeconds ~= nil then return { status = "Progressing", message = "Terminating" } end
