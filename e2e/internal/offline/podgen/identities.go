package podgen

import (
	"fmt"
	"maps"
	"slices"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"argohealth/e2e/internal/model/podstate"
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

var configMapOwner = []metav1.OwnerReference{{APIVersion: "v1", Kind: "ConfigMap", Name: "bridge", UID: ExampleUID}}

var plain = identity{description: "plain Pod"}

// worker has a selector's labels. Those that may have any value get the values that Bridge gives them.
func worker(selector podstate.Selector, role string) identity {
	labels := selector.Label(nil)
	for key, value := range map[string]string{podstate.RoleLabel: role, podstate.WorkerIDLabel: "w-1"} {
		if wanted, selects := selector[key]; selects && wanted == "" {
			labels[key] = value
		}
	}
	return identity{description: role + " worker", labels: labels, owner: configMapOwner}
}

// borderline returns the Pods on each side of every line that the rules draw.
func borderline(selector podstate.Selector) []identity {
	session := worker(selector, "session")
	ignoring := plain.annotated(ignoreRestartPolicy, "true")
	identities := []identity{
		session,
		worker(selector, "future"),
		session.labelled("team", "platform").annotated("note", "unrelated"),
		session.annotated(ignoreRestartPolicy, "true"),
		session.annotated(ignoreRestartPolicy, "true").annotated(argoHook, "PreSync"),
		session.deleting(),
		session.deleting(hook.HookFinalizer),
		session.annotated(argoHook, "PreSync").deleting(hook.HookFinalizer),
		plain.labelled("app", "shop"),
		plain.annotated(ignoreRestartPolicy, "false"),
		ignoring,
	}
	for _, label := range slices.Sorted(maps.Keys(selector)) {
		identities = append(identities, session.unlabelled(label), session.labelled(label, ""))
		if value := selector[label]; value != "" {
			identities = append(identities, session.labelled(label, "Helm"), session.labelled(label, value+"-2"))
		}
	}
	for _, who := range []identity{session, ignoring} {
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
