-- Does not count Helm tests as hooks, so a test Pod with worker labels is judged as a worker.
-- base: docs-idiom
if obj.metadata.annotations ~= nil then
  helmHook = obj.metadata.annotations["helm.sh/hook"]
  if helmHook == "test" or helmHook == "test-success" then
    obj.metadata.annotations["helm.sh/hook"] = nil
  end
end
