package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/timeline"
)

// evidenceDir has a name that no folder of the user's has, since each run empties it.
const evidenceDir = "argohealth-evidence"

func (s *suite) clearEvidence() error { return os.RemoveAll(filepath.Join(s.Out, evidenceDir)) }

// saveEvidence keeps each subject, its events and its tree. What cannot be had leaves the cause in its place.
func (s *suite) saveEvidence(ctx context.Context, run *driver.Run, seen timeline.Timeline) {
	if s.ctx.Err() != nil {
		return
	}
	for name, subject := range seen.Subjects {
		if len(subject.Versions) == 0 {
			continue
		}
		latest := subject.Latest()
		s.saveYAML(filepath.Join(run.Name, name+".yaml"), withoutSettings(latest), nil)
		events, err := s.testbed.Kube.CoreV1().Events(latest.Object.GetNamespace()).
			List(ctx, metav1.ListOptions{FieldSelector: "involvedObject.uid=" + string(latest.Object.GetUID())})
		s.saveYAML(filepath.Join(run.Name, name+".events.yaml"), events, err)
	}
	for _, app := range run.Applications() {
		tree, err := s.testbed.Argo.Tree(ctx, app)
		s.saveYAML(filepath.Join(run.Name, app+".tree.yaml"), tree, err)
	}
}

// withoutSettings drops the places where a chart can put secrets that it made up itself, which no list of words would
// catch.
func withoutSettings(version timeline.Version) any {
	if version.Pod == nil {
		object := version.Object.DeepCopy()
		if object.GetKind() == "Secret" {
			unstructured.RemoveNestedField(object.Object, "data")
		}
		return object
	}
	pod := version.Pod.DeepCopy()
	for _, containers := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for _, container := range containers {
			for i, variable := range container.Env {
				if variable.Value != "" {
					container.Env[i].Value = sanitize.Mask
				}
			}
		}
	}
	return pod
}

func (s *suite) saveControllerLog(runErr error) {
	troubled := slices.ContainsFunc(s.report.Results, func(r report.Result) bool {
		return r.Outcome == report.Fail || r.Outcome == report.Error
	})
	if s.configMap == nil || runErr == nil && !troubled {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), cleanupTimeout)
	defer cancel()
	log, err := s.testbed.Kube.CoreV1().Pods(s.ArgoNamespace).GetLogs("argocd-application-controller-0",
		&corev1.PodLogOptions{}).DoRaw(ctx)
	s.save("controller.log", log, err)
}

func (s *suite) saveYAML(name string, value any, unavailable error) {
	encoded, err := yaml.Marshal(value)
	s.save(name, encoded, errors.Join(unavailable, err))
}

func (s *suite) save(name string, content []byte, unavailable error) {
	if unavailable != nil {
		content = fmt.Appendf(nil, "# unavailable: %v\n", unavailable)
	}
	path := filepath.Join(s.Out, evidenceDir, name)
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if err == nil {
		err = os.WriteFile(path, []byte(s.redact.Replace(string(content))), 0o644)
	}
	if err != nil {
		fmt.Fprintln(s.Stderr, "Could not save evidence:", err)
	}
}
