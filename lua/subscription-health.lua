-- An OLM Subscription whose Manual upgrade awaits approval gets this status.
-- Every other Subscription gets the status of the check bundled with Argo CD.
local awaitingApproval = "Suspended"

local status = obj.status or {}
if not status.conditions then return { status = "Progressing", message = "OLM has not reported on the Subscription yet" } end

local failures = { CatalogSourcesUnhealthy = true, InstallPlanFailed = true, ResolutionFailed = true }
local planPending, needsApproval = false, false
for _, condition in ipairs(status.conditions) do
  local holds = condition.status == "True"
  -- OLM deletes old install plans, so a reference to one that is gone is no failure.
  local planMissing = condition.type == "InstallPlanMissing" and condition.reason ~= "ReferencedInstallPlanNotFound"
  if planMissing or holds and failures[condition.type] then
    return { status = "Degraded", message = condition.type .. (condition.message and ": " .. condition.message or "") }
  end
  if holds and condition.type == "InstallPlanPending" then
    planPending = true
    if condition.reason == "RequiresApproval" then needsApproval = true end
  end
end

local state = status.state or ""
if state == "UpgradeFailed" then return { status = "Degraded", message = "The upgrade failed" } end

-- A first install has no installedCSV: nothing runs yet, so it stays Progressing.
if needsApproval and status.installedCSV and (obj.spec or {}).installPlanApproval == "Manual" then
  return { status = awaitingApproval, message = "The upgrade from " .. status.installedCSV .. " awaits manual approval" }
end
if planPending or state == "" or state == "UpgradeAvailable" or state == "UpgradePending" then
  return { status = "Progressing", message = "An install or upgrade is pending" }
end
return { status = "Healthy", message = "The Subscription is " .. state }
