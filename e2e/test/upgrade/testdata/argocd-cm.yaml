# The data of the servers' argocd-cm. Its checks are for the objects of differences.yaml.
resource.exclusions: ""
resource.customizations: |
  Service:
    health.lua: |
      if obj.metadata.name == "returns-a-table" then return {} end
  example.com/Widget:
    health.lua: |
      if obj.spec.fail then error("cannot tell") end
      return { status = obj.spec.status, message = "by the override", deletionMessage = obj.spec.deletionMessage }
  example.*.com/Gadget:
    health.lua: |
      return { status = "Healthy" }
