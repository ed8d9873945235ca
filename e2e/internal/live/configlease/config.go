// Package configlease shares one Argo CD between scenarios that need it
// configured in different ways, and proves each configuration live before use.
package configlease

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	corev1apply "k8s.io/client-go/applyconfigurations/core/v1"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/operate/merge"
	"argohealth/lua"
)

// Config is a scenario's Setup, worked out into keys of argocd-cm.
type Config struct {
	Setup scenario.Setup
	// Script is the Pod check that `argohealth config` is given.
	Script string
	// Data is every key that is added to a stock argocd-cm.
	Data map[string]string
	// Broken is why Argo would load no override at all. Such a configuration gives no health to judge.
	Broken error

	followsRules, thirdParty bool
	// deployed is set for a configuration that the user gave whole.
	deployed map[string]string
}

var scriptLine = regexp.MustCompile(`(?m)^([ ]*)\$\{lua:([^}]*)\}$`)

// Resolve works a setup out through the code of `argohealth config`, so that what is proved is what users install.
func Resolve(setup scenario.Setup, underTest string) (Config, error) {
	config := Config{Setup: setup, Script: underTest, Data: map[string]string{}}
	if setup.PodCheck == scenario.ShippedCheck {
		config.Script = lua.PodHealth
	}
	options := config.options()
	var err error
	switch {
	case len(setup.Over) > 0:
		config.Data, err = merge.Data(setup.Over, options)
	case setup.PodCheck != scenario.NoCheck:
		config.Data, err = argocm.Data(options)
	}
	if err != nil {
		return Config{}, err
	}
	set, err := expandScripts(setup.Set)
	if err != nil {
		return Config{}, err
	}
	maps.Copy(config.Data, set)
	if len(set) > 0 {
		_, config.Broken = evaluate.New(config.Data)
	}

	installed, shipped := config.Data[argocm.PodKey] == config.Script, argocm.IsShipped(config.Script)
	config.followsRules = installed && (shipped || config.Data[argocm.PodOpenLibsKey] == "true")
	config.thirdParty = setup.PodCheck == "" && !shipped
	return config, nil
}

// Deployed is a user's own health keys. Only with judgesPods are the Pods that a scenario passes by held to the rules.
func Deployed(keys map[string]string, judgesPods bool) (Config, error) {
	evaluator, err := evaluate.New(keys)
	if err != nil {
		return Config{}, err
	}
	config := Config{Data: overlay(map[string]string{argocm.TrackingKey: "annotation"}, keys), deployed: keys}
	config.Script, _, _ = evaluator.PodCheck()
	config.followsRules, config.thirdParty = judgesPods, !argocm.IsShipped(config.Script)
	return config, nil
}

// For works out a scenario's setup from the configuration under test. A shipped scenario that sets anything up is about
// exactly that, so the user's other keys stay only under their own scenarios.
func (c Config) For(setup scenario.Setup, isShipped bool) (Config, error) {
	if c.deployed != nil && setup.IsDefault() {
		return c, nil
	}
	if c.deployed != nil && c.Script == "" && setup.PodCheck == "" {
		setup.PodCheck = scenario.NoCheck
	}
	config, err := Resolve(setup, c.Script)
	if err != nil || c.deployed == nil || isShipped {
		return config, err
	}
	beneath := maps.Clone(c.deployed)
	if setup.PodCheck != "" {
		delete(beneath, argocm.PodKey)
	} else if _, isSet := setup.Set[argocm.PodOpenLibsKey]; !isSet && beneath[argocm.PodKey] != "" {
		delete(config.Data, argocm.PodOpenLibsKey)
	}
	config.Data, config.followsRules = overlay(beneath, config.Data), config.followsRules && c.followsRules
	return config, nil
}

// JudgesPods reports whether every Pod is held to the rules under this configuration.
func (c Config) JudgesPods() bool { return c.followsRules }

func (c Config) options() argocm.Options {
	return argocm.Options{HealthLua: c.Script, With: c.Setup.With}
}

// printed is what `argohealth config` prints: the patch, or with Over its merge into the present data.
func (c Config) printed(ctx context.Context, present *corev1.ConfigMap) ([]byte, error) {
	if len(c.Setup.Over) == 0 {
		return argocm.Patch(c.options())
	}
	owned, err := json.Marshal(corev1apply.ConfigMap(present.Name, present.Namespace).WithData(present.Data))
	if err != nil {
		return nil, err
	}
	merged, err := merge.File(ctx, argocm.ConfigMapName, owned, c.options())
	if err != nil {
		return nil, err
	}
	return merged.Files[0].Content, nil
}

func expandScripts(set map[string]string) (map[string]string, error) {
	scripts := map[string]string{"pod": lua.PodHealth}
	for _, optIn := range argocm.OptIns {
		scripts[optIn.Name] = optIn.Script
	}
	expanded := maps.Clone(set)
	for key, value := range set {
		for _, match := range scriptLine.FindAllStringSubmatch(value, -1) {
			line, indent, name := match[0], match[1], match[2]
			script, known := scripts[name]
			if !known {
				return nil, fmt.Errorf("%s: there is no check named %q", key, name)
			}
			expanded[key] = strings.Replace(expanded[key], line,
				indent+strings.ReplaceAll(strings.TrimSpace(script), "\n", "\n"+indent), 1)
		}
	}
	return expanded, nil
}

// key is equal for configurations that can share one epoch.
func (c Config) key() string {
	data, _ := json.Marshal(c.Data)
	return fmt.Sprint(c.Setup.Kubectl, c.thirdParty, string(data))
}
