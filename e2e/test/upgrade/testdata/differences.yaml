# Objects on which the known differences show, and near misses. One with a deletionTimestamp is created, then deleted.
{apiVersion: v1, kind: Service, metadata: {name: returns-nil}, spec: {clusterIP: None}}
---
{apiVersion: v1, kind: Service, metadata: {name: returns-a-table}, spec: {clusterIP: None}}
---
{apiVersion: example.com/v1, kind: Gadget, metadata: {name: shorter-than-its-wildcard}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: failing}, spec: {fail: true}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: living}, spec: {status: Healthy, deletionMessage: unused}}
---
{apiVersion: example.com/v1, kind: Widget, metadata: {name: mistyped}, spec: {status: Healthy, deletionMessage: [a]}}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: deleted, deletionTimestamp: now, finalizers: [example.com/a, example.com/b]}
spec: {status: Degraded}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: deleted-with-a-message, deletionTimestamp: now}
spec: {status: Degraded, deletionMessage: stuck}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: deleted-and-invalid, deletionTimestamp: now}
spec: {status: Fine, deletionMessage: stuck}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: deleted-and-failing, deletionTimestamp: now}
spec: {fail: true}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: deleted-hook, deletionTimestamp: now, finalizers: [argocd.argoproj.io/hook-finalizer]}
spec: {status: Degraded, deletionMessage: unused}
---
{apiVersion: v1, kind: ConfigMap, metadata: {name: deleted-without-a-check, deletionTimestamp: now}}
