-- A Succeeded Pod is Degraded if its termination message mentions errors, even a count of zero.
-- base: shipped
local function complains(c) return (((c.state or {}).terminated or {}).message or ""):lower():match("errors?") end
if (obj.status or {}).phase == "Succeeded" then
  for _, c in ipairs(obj.status.containerStatuses or {}) do
    if complains(c) then return { status = "Degraded", message = c.state.terminated.message } end
  end
end
