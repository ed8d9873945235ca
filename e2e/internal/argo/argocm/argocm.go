// Package argocm builds the keys of argocd-cm that install the health checks.
package argocm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"argohealth/e2e/internal/model/workload"
	"argohealth/lua"
)

// ConfigMapName is the ConfigMap that Argo CD reads its settings from.
const ConfigMapName = "argocd-cm"

// The keys that Bridge's guide sets.
const (
	PodKey         = "resource.customizations.health.Pod"
	PodOpenLibsKey = "resource.customizations.useOpenLibs.Pod"
	TrackingKey    = "application.resourceTrackingMethod"
)

// Options says what to install. The zero value is the shipped Pod check for Bridge's workers.
type Options struct {
	// HealthLua is the text of a Pod check to install instead of the shipped one.
	HealthLua string
	// With names opt-in checks, out of OptIns.
	With []string
	// Workloads take the place of those that the check selects.
	Workloads workload.List
}

// Data returns the keys of argocd-cm.
func Data(opts Options) (map[string]string, error) {
	script := cmp.Or(opts.HealthLua, lua.PodHealth)
	if len(opts.Workloads) > 0 {
		var err error
		if script, err = Select(opts.Workloads, script); err != nil {
			return nil, err
		}
	}
	data := map[string]string{
		TrackingKey:    "annotation",
		PodKey:         script,
		PodOpenLibsKey: "true",
	}
	optIns, err := SelectOptIns(opts.With)
	if err != nil {
		return nil, err
	}
	for _, optIn := range optIns {
		data[optIn.Key()] = optIn.Script
	}
	return data, nil
}

// Patch returns Data as a JSON merge patch for argocd-cm.
func Patch(opts Options) ([]byte, error) {
	data, err := Data(opts)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	patch := struct {
		Data map[string]string `json:"data"`
	}{data}
	if err := encoder.Encode(patch); err != nil {
		return nil, fmt.Errorf("encode the patch: %w", err)
	}
	return out.Bytes(), nil
}
