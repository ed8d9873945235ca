-- A deleted Pod that finalizers still hold is Progressing, so a finished hook never completes.
-- base: terse
if obj.metadata.deletionTimestamp and next(obj.metadata.finalizers or {}) then
  return { status = "Progressing", message = "Waiting for " .. table.concat(obj.metadata.finalizers, ", ") }
end
