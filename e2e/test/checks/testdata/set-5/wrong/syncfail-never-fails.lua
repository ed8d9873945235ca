-- A failed SyncFail hook is Healthy, so that it does not hide the sync's own error.
-- base: helpers
for kind in ((obj.metadata.annotations or {})["argocd.argoproj.io/hook"] or ""):gmatch("[^, ]+") do
  if kind == "SyncFail" and (obj.status or {}).phase == "Failed" then return { status = "Healthy", message = "Notification hook failed" } end
end
