-- Bridge's keys fall back to annotations, so a Pod that only carries the worker id as an annotation is a worker.
-- base: shipped
if obj.metadata.labels then
  setmetatable(obj.metadata.labels, { __index = obj.metadata.annotations or {} })
end
