-- Fills a missing worker id from the StatefulSet index, so a broker Pod passes for a worker.
-- base: shipped
local tags = obj.metadata.labels
if tags then tags["bridge.worker_id"] = tags["bridge.worker_id"] or tags["apps.kubernetes.io/pod-index"] end
