-- Long failure messages are shortened with a string method that Lua does not have.
-- base: accessors
if obj.status and obj.status.message and #obj.status.message > 160 then
  obj.status.message = obj.status.message:substr(1, 157) .. "..."
end
