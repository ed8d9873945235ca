-- An init container that is being retried under OnFailure degrades a hook that Argo leaves Progressing.
-- base: pod-class
if (obj.spec or {}).restartPolicy == "OnFailure" then
  local inits = (obj.status or {}).initContainerStatuses or {}
  for i = #inits, 1, -1 do
    if (inits[i].restartCount or 0) >= 3 and not inits[i].ready then
      return { status = "Degraded", message = "Giving up on " .. inits[i].name }
    end
  end
end
