-- Helm test annotations are discarded, so a test Pod with worker labels is judged as a worker.
-- base: decision-table
do
  local notes = (obj.metadata or {}).annotations
  if notes and string.sub(notes["helm.sh/hook"] or "", 1, 4) == "test" then notes["helm.sh/hook"] = nil end
end
