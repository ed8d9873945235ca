-- Missing worker labels are filled in from annotations of the same name, which makes a worker of a Pod that is none.
-- base: shipped
obj.metadata.labels = setmetatable(obj.metadata.labels or {}, { __index = obj.metadata.annotations or {} })
