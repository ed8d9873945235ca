-- A hook whose default container has finished is called Healthy while another container still runs.
-- base: terse
do
  local notes = obj.metadata.annotations or {}
  local main = notes["argocd.argoproj.io/hook"] and notes["kubectl.kubernetes.io/default-container"]
  for _, c in ipairs(main and (obj.status or {}).containerStatuses or {}) do
    if c.name == main and ((c.state or {}).terminated or {}).exitCode == 0 then return { status = "Healthy", message = "Hook is done" } end
  end
end
