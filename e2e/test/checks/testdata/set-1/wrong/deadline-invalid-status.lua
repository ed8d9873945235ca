-- Answers Failed, which is no health status, for a Pod that ran past its active deadline.
-- base: shipped
if obj.spec.activeDeadlineSeconds and (obj.status or {}).reason == "DeadlineExceeded" then
  return { status = obj.status.phase, message = ("Stopped after %d seconds"):format(obj.spec.activeDeadlineSeconds) }
end
