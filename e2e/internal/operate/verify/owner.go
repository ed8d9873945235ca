package verify

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/model/workload"
)

// mergeFix says where the check must go so that whatever owns argocd-cm does not revert it.
func mergeFix(configMap *corev1.ConfigMap, workloads workload.List) string {
	command := "argohealth config" + workloadFlags(workloads)
	for _, owner := range configMap.OwnerReferences {
		if owner.Kind == "ArgoCD" {
			return fmt.Sprintf("The operator owns argocd-cm. Put the keys that `%s` prints under spec.extraConfig of "+
				"the ArgoCD resource %s, with any Pod check that is there merged in.%s", command,
				owner.Name, thenRefresh)
		}
	}
	file, then := "the file that owns argocd-cm", "apply it"
	if configMap.Labels["app.kubernetes.io/managed-by"] == "Helm" {
		file, then = "the values of Argo CD's Helm chart", "upgrade the release"
		if release := configMap.Annotations["meta.helm.sh/release-name"]; release != "" {
			then += " " + release
		}
	}
	flux := cmp.Or(configMap.Labels["helm.toolkit.fluxcd.io/name"],
		configMap.Labels["kustomize.toolkit.fluxcd.io/name"])
	if app, _, tracked := strings.Cut(configMap.Annotations["argocd.argoproj.io/tracking-id"], ":"); tracked {
		then = "commit it for the Application " + app + " to sync"
	} else if flux != "" {
		then = "commit it for Flux to reconcile " + flux
	}
	return fmt.Sprintf("Run `%s --merge FILE --write` on %s, and %s.%s", command, file, then, thenRefresh)
}

// workloadFlags returns the flags that choose these workloads.
func workloadFlags(workloads workload.List) (flags string) {
	for _, w := range workloads {
		switch shipped, named := workload.Shipped().Named(w.Name); {
		case named && maps.Equal(shipped.Selector(), w.Selector()):
			if len(workloads) > 1 || !w.IsDefault() {
				flags += " --workload " + w.Name
			}
		case w.File != "":
			flags += " --workload " + process.Quote(w.File)
		default:
			flags += " --worker-label " + strings.Join(w.Labels, " --worker-label ")
		}
	}
	return flags
}
