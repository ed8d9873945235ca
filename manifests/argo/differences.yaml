# How Argo CD's releases differ in judging a resource, apart from their bundled scripts. `argohealth diff` runs v3.5.2's
# code, and these turn its answers into those of another release. docs/upgrading.md says how to add a release.

# The releases whose util/lua and whose gitops-engine's pkg/health have been compared with v3.5.2's.
compared:
  - {from: v3.0.0, to: v3.0.23}
  - {from: v3.1.0, to: v3.1.16}
  - {from: v3.2.0, to: v3.2.12}
  - {from: v3.3.0, to: v3.3.14}
  - {from: v3.4.0, to: v3.4.7}
  - {from: v3.5.0, to: v3.5.3}
  - {from: v3.6.0, to: v3.6.3}
  - {from: v3.6.6, to: v3.6.7}

# The kinds whose check is written in Go, in each of those releases.
builtIn:
  - PersistentVolumeClaim
  - Pod
  - Service
  - apiregistration.k8s.io/APIService
  - apps/DaemonSet
  - apps/Deployment
  - apps/ReplicaSet
  - apps/StatefulSet
  - argoproj.io/Workflow
  - autoscaling/HorizontalPodAutoscaler
  - batch/Job
  - extensions/Ingress
  - networking.k8s.io/Ingress

# `since` is the first compared release that behaves as the summary says. A difference without a kind is about any.
differences:
  - name: errors-without-traceback
    since: v3.1.0
    summary: A script's error no longer ends with a stack traceback.

  - name: hpa-failures-first
    since: v3.5.0
    kind: autoscaling/HorizontalPodAutoscaler
    summary: >-
      A HorizontalPodAutoscaler that cannot get or use its metrics is Degraded, even if an earlier condition says that
      it is able to scale.

  - name: hpa-without-beta-versions
    since: v3.5.0
    kind: autoscaling/HorizontalPodAutoscaler
    summary: A HorizontalPodAutoscaler of autoscaling/v2beta1 or v2beta2 is Unknown.

  - name: nil-assignments-compile
    since: v3.5.0
    summary: The Lua compiler no longer gets some consecutive assignments of nil wrong.

  - name: nil-falls-back
    since: v3.6.0
    summary: A script that returns nil leaves the answer to the built-in check, where it used to give no health.

  - name: checks-see-deletion
    since: v3.6.0
    summary: >-
      A check also runs on a resource that is being deleted. Its status counts if it sets deletionMessage, and its
      error makes the resource Unknown.

  - name: deletion-names-finalizers
    since: v3.6.0
    summary: The message "Pending deletion" names the finalizers that block the deletion.

  - name: wildcard-ends-apart
    since: v3.6.0
    summary: The text before and after an override's * may no longer overlap, so a.*.io stops matching a.io.

  - name: ignore-restart-policy
    since: v3.6.0
    kind: Pod
    summary: >-
      A Pod that is annotated argocd.argoproj.io/ignore-restart-policy, and is no hook, is judged as if its
      restartPolicy were Always.

  - name: suspended-job-message
    since: v3.6.0
    kind: batch/Job
    summary: A suspended Job has the message of its Suspended condition.

  - name: resumed-job-progresses
    since: v3.6.3
    kind: batch/Job
    summary: A Job that was suspended and runs again is Progressing, where it used to be Healthy.

  - name: hpa-metric-grace
    since: v3.6.6
    kind: autoscaling/HorizontalPodAutoscaler
    summary: A HorizontalPodAutoscaler that cannot get its metrics is Progressing for 2 minutes before it is Degraded.
