-- Accepts bridge.worker-id in place of bridge.worker_id, making workers of other Pods.
-- base: defensive
local LABEL_ALIASES = { ["bridge.worker-id"] = "bridge.worker_id" }
for old, new in pairs(LABEL_ALIASES) do
  local labels = obj.metadata.labels
  if labels and labels[new] == nil then labels[new] = labels[old] end
end
