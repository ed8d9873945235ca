package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/report"
)

const (
	partOfLabel = "app.kubernetes.io/part-of"

	thenRefresh = " Then refresh the Application."
)

// examineSettings judges argocd-cm, and fills in the health that it gives each Pod.
func (e examination) examineSettings(
	ctx context.Context, d *Diagnosis, configMap *corev1.ConfigMap, pods []*pod,
) error {
	data := configMap.Data
	if configMap.Labels[partOfLabel] != "argocd" {
		d.find(UnlabelledConfigMap,
			fmt.Sprintf("argocd-cm lacks the label %s=argocd, without which Argo CD does not see it.", partOfLabel),
			"Add the label in the file that owns argocd-cm, and apply it."+thenRefresh)
	}
	d.Tracking = cmp.Or(data[argocm.TrackingKey], "annotation")
	switch data[argocm.TrackingKey] {
	case "label":
		d.find(LabelTracking, "Argo CD tracks resources by label, so it proposes to prune any worker that has the "+
			"instance label and no owner.",
			fmt.Sprintf("Set %s to annotation. Every Application then shows OutOfSync until its next sync.",
				argocm.TrackingKey))
	case "":
		d.notef("%s is not set. Argo CD 3 then tracks by annotation, but Argo CD 2 by label.", argocm.TrackingKey)
	}

	evaluator, err := evaluate.New(data)
	if err != nil {
		d.find(BrokenEntry, fmt.Sprintf("In argocd-cm, %v.", err),
			"Correct or remove that entry: a controller that starts with it exits."+thenRefresh)
		return nil
	}
	legacy, err := argocm.ParseLegacy(data)
	if err != nil {
		return err
	}
	if err := evaluateAll(ctx, evaluator, pods); err != nil {
		return err
	}

	script, openLibs, found := evaluator.PodCheck()
	cause, detail, fix := NoOverride,
		"argocd-cm has no health check for Pods, so a ready worker stays Progressing.", e.mergeFix
	if found {
		d.PodCheck = PodCheck{
			Installed: true, OpenLibs: openLibs, SHA256: report.Digest(script),
		}
		finding, err := e.examineCheck(d, evaluator, pods)
		if err != nil {
			return err
		}
		cause, detail, fix = finding.Cause, finding.Detail, finding.Fix
	}

	// A dead key is the cause if it holds what is missing. Beside a working check it is only litter.
	dead := argocm.DeadKeys(data, legacy)
	culprit := slices.IndexFunc(dead, func(key argocm.DeadKey) bool {
		return cause == NoOverride && key.HasScript || cause == NeedsOpenLibs && !key.HasScript
	})
	for i, key := range dead {
		if i == culprit {
			cause, detail, fix = DeadKey, key.String()+".", fmt.Sprintf("Rename it to %s.%s", key.Correct, thenRefresh)
		} else {
			d.notef("%s.", key)
		}
	}
	if cause != "" {
		d.find(cause, detail, fix)
	}
	if entries := legacy.ChecksFor("Pod"); data[argocm.PodKey] == "" && len(entries) > 1 && cause == "" {
		d.find(NonconformantCheck, fmt.Sprintf("Several wildcards in %s match Pods (%s), "+
			"and Argo CD picks one at random each time.", argocm.LegacyKey, some(entries)),
			"Add a Pod entry with the check to keep."+thenRefresh)
	}
	return nil
}
