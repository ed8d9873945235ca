package verify

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/finding"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/offline/lint"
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

	linted, err := lint.Source(ctx, configfile.FromData(data), lint.Options{SkipPod: true})
	if err != nil {
		return err
	}
	mistakes := linted.Findings.Errors()
	if advice := len(linted.Findings) - len(mistakes); advice > 0 {
		d.notef("`argohealth lint` has %s about the other health checks.", finding.Plural(advice, "note"))
	}
	evaluator, err := evaluate.New(data)
	if err != nil {
		for _, f := range mistakes.Of(finding.BrokenEntry) {
			d.find(BrokenEntry, describe(f), f.Fix()+thenRefresh)
		}
		return nil
	}
	if err := evaluateAll(ctx, evaluator, pods); err != nil {
		return err
	}

	own := Finding{NoOverride, "argocd-cm has no health check for Pods, so a ready worker stays Progressing.",
		e.mergeFix}
	if script, openLibs, found := evaluator.PodCheck(); found {
		d.PodCheck = PodCheck{Installed: true, OpenLibs: openLibs, SHA256: report.Digest(script)}
		if own, err = e.examineCheck(d, evaluator, pods); err != nil {
			return err
		}
	}
	for _, f := range mistakes {
		// What follows from a mistake is not another finding.
		split, _ := argocm.ParseSplitKey(f.Key)
		isFlag := split.Type == argocm.OpenLibsType
		if f.Meant == "Pod" && (own.Cause == NoOverride && !isFlag || own.Cause == NeedsOpenLibs && isFlag) ||
			f.Key == argocm.PodKey && f.Rule == finding.Syntax {
			own = Finding{}
		}
		d.find(causeOf(f), describe(f), f.Fix()+thenRefresh)
	}
	if own.Cause != "" {
		d.Findings = append(d.Findings, own)
	}
	return nil
}

func causeOf(f finding.Finding) Cause {
	switch {
	case f.Rule == finding.DeadKey:
		return DeadKey
	case f.Rule == finding.NeedsOpenLibs:
		return NeedsOpenLibs
	case f.Kind == "Pod":
		return NonconformantCheck
	}
	return FaultyCheck
}

func describe(f finding.Finding) string {
	if f.Line == 0 {
		return fmt.Sprintf("In %s: %s", f.Key, f.Cause())
	}
	return fmt.Sprintf("In line %d of %s: %s", f.Line, f.Key, f.Cause())
}
