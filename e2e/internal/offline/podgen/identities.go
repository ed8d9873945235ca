package podgen

import (
	"fmt"
	"maps"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/workload"
)

const (
	argoHook            = "argocd.argoproj.io/hook"
	helmHook            = "helm.sh/hook"
	ignoreRestartPolicy = podstate.IgnoreRestartPolicy
)

// identity is who a Pod is: its metadata.
type identity struct {
	description         string
	labels, annotations map[string]string
	deleted             *metav1.Time
	finalizers          []string
	owner               []metav1.OwnerReference
}

var plain = identity{description: "plain Pod"}

// worker has a workload's labels and owner.
func worker(w workload.Workload, role string) identity {
	who := identity{description: w.RoleName(role) + " worker", labels: w.WorkerLabels(role, "w-1")}
	if w.Owner != nil {
		who.owner = []metav1.OwnerReference{
			{APIVersion: w.Owner.APIVersion, Kind: w.Owner.Kind, Name: w.Name, UID: ExampleUID},
		}
	}
	return who
}

func firstWorker(w workload.Workload) identity { return worker(w, w.DrivenRoles()[0]) }

// borderline returns the Pods on each side of every line that the rules draw.
func borderline(w workload.Workload) []identity {
	selector, member := w.Selector(), firstWorker(w)
	ignoring := plain.annotated(ignoreRestartPolicy, "true")
	identities := []identity{
		member,
		member.labelled("team", "platform").annotated("note", "unrelated"),
		member.annotated(ignoreRestartPolicy, "true"),
		member.annotated(ignoreRestartPolicy, "true").annotated(argoHook, "PreSync"),
		member.deleting(),
		member.deleting(hook.HookFinalizer),
		member.annotated(argoHook, "PreSync").deleting(hook.HookFinalizer),
		plain.labelled("app", "shop"),
		plain.annotated(ignoreRestartPolicy, "false"),
		ignoring,
	}
	if w.RoleLabel != "" {
		identities = append(identities, worker(w, "future"))
	}
	for _, label := range slices.Sorted(maps.Keys(selector)) {
		identities = append(identities, member.unlabelled(label), member.labelled(label, ""))
		if value := selector[label]; value != "" {
			identities = append(identities, member.labelled(label, "Helm"), member.labelled(label, value+"-2"))
		}
	}
	for _, who := range []identity{member, ignoring} {
		for _, value := range []string{
			"PreSync", "Sync", "PostSync", "SyncFail", "PostDelete", "Skip", "Skip,PreSync", "",
		} {
			identities = append(identities, who.annotated(argoHook, value))
		}
		for _, value := range []string{"pre-install", "post-install,post-upgrade", "test", "crd-install", ""} {
			identities = append(identities, who.annotated(helmHook, value))
		}
		identities = append(identities,
			who.annotated(argoHook, "Skip").annotated(helmHook, "pre-install"),
			who.annotated(argoHook, "PreSync").annotated(helmHook, "crd-install"))
	}
	return identities
}

func (who identity) labelled(key, value string) identity {
	who.description += fmt.Sprintf(", label %s=%q", key, value)
	who.labels = with(who.labels, key, value)
	return who
}

func (who identity) unlabelled(key string) identity {
	who.description += ", without the label " + key
	who.labels = maps.Clone(who.labels)
	delete(who.labels, key)
	return who
}

func (who identity) annotated(key, value string) identity {
	who.description += fmt.Sprintf(", annotation %s=%q", key, value)
	who.annotations = with(who.annotations, key, value)
	return who
}

func (who identity) deleting(finalizers ...string) identity {
	who.description += fmt.Sprintf(", deleted with finalizers %v", finalizers)
	who.deleted, who.finalizers = new(minutesAgo(1)), finalizers
	return who
}

func with(entries map[string]string, key, value string) map[string]string {
	extended := map[string]string{}
	maps.Copy(extended, entries)
	extended[key] = value
	return extended
}
