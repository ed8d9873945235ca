-- A Pod that the kubelet refused to admit is reported as Missing, since it never ran.
-- base: shipped
do
  local s = obj.status or {}
  if s.phase == "Failed" and (s.reason or ""):match("^OutOf%l+$") then
    return { status = "Missing", message = s.message }
  end
end
