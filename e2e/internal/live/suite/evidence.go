package suite

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"
	"sigs.k8s.io/yaml"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/timeline"
)

func (s *suite) clearEvidence() error { return os.RemoveAll(filepath.Join(s.Out, report.EvidenceDir)) }

// saveEvidence keeps each subject, its events, its tree and the health keys of argocd-cm.
// What cannot be had leaves the cause in its place.
func (s *suite) saveEvidence(run *driver.Run) {
	if s.ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithTimeout(s.ctx, timeout.Scaled(evidenceTimeout))
	defer cancel()
	for name, subject := range run.Timeline().Subjects {
		if len(subject.Versions) == 0 {
			continue
		}
		latest := subject.Latest()
		s.saveYAML(filepath.Join(run.Name, name+".yaml"), withoutSettings(latest), objectFields, nil)
		events, err := s.testbed.Kube.CoreV1().Events(latest.Object.GetNamespace()).
			List(ctx, metav1.ListOptions{FieldSelector: "involvedObject.uid=" + string(latest.Object.GetUID())})
		s.saveYAML(filepath.Join(run.Name, name+".events.yaml"), events, eventFields, err)
	}
	for _, app := range run.Applications() {
		tree, err := s.testbed.Argo.Tree(ctx, app)
		s.saveYAML(filepath.Join(run.Name, app+".tree.yaml"), tree, treeFields, err)
	}
	keys, err := s.configMap.HealthKeys(ctx)
	configMap := corev1apply.ConfigMap(argocm.ConfigMapName, s.ArgoNamespace).WithData(keys)
	s.saveYAML(filepath.Join(run.Name, argocm.ConfigMapName+".yaml"), configMap, nil, err)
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

// saveControllerLog leaves the log out of a private run: it quotes whole Applications, values included.
func (s *suite) saveControllerLog(runErr error) {
	tally := report.Count(s.report.Results)
	if s.configMap == nil || s.isPrivate() || runErr == nil && tally.Failed+tally.Errored == 0 {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), timeout.Scaled(evidenceTimeout))
	defer cancel()
	log, err := s.testbed.Kube.CoreV1().Pods(s.ArgoNamespace).GetLogs("argocd-application-controller-0",
		&corev1.PodLogOptions{}).DoRaw(ctx)
	s.save("controller.log", log, err)
}

// saveYAML masks before it encodes, since YAML folds and quotes a text in ways that would hide it from the mask.
func (s *suite) saveYAML(name string, value any, needed fields, unavailable error) {
	var decoded any
	encoded, err := json.Marshal(value)
	if err == nil {
		err = utiljson.Unmarshal(encoded, &decoded)
	}
	if s.isPrivate() {
		decoded = needed.of(decoded)
	}
	if err == nil {
		encoded, err = yaml.Marshal(sanitize.Strings(decoded, s.redact.Replace))
	}
	s.save(name, encoded, errors.Join(unavailable, err))
}

func (s *suite) save(name string, content []byte, unavailable error) {
	if unavailable != nil {
		content = fmt.Appendf(nil, "# unavailable: %s\n", s.redact.Replace(unavailable.Error()))
	}
	path, hidden := filepath.Join(s.Out, report.EvidenceDir, name), fs.FileMode(0)
	if s.isPrivate() {
		hidden = 0o077
	}
	err := os.MkdirAll(filepath.Dir(path), 0o755&^hidden)
	if err == nil {
		err = os.WriteFile(path, content, 0o644&^hidden)
	}
	if err != nil {
		fmt.Fprintln(s.Stderr, "Could not save evidence:", err)
	}
}
