-- Pods with more than one owner lose their worker role, on the theory that something else has adopted them.
-- base: decision-table
if #(obj.metadata.ownerReferences or {}) > 1 and obj.metadata.labels then obj.metadata.labels["bridge.role"] = nil end
