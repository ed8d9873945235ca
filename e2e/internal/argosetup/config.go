// Package argosetup shares one Argo CD between scenarios that need it
// configured in different ways, and proves each configuration live before use.
package argosetup

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"argohealth/e2e/internal/argoconfig"
	"argohealth/e2e/internal/evaluate"
	"argohealth/e2e/internal/merge"
	"argohealth/e2e/internal/scenario"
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
}

var scriptLine = regexp.MustCompile(`(?m)^([ ]*)\$\{lua:([^}]*)\}$`)

// Resolve works a setup out through the code of `argohealth config`, so that what is proved is what users install.
func Resolve(setup scenario.Setup, underTest string) (Config, error) {
	config := Config{Setup: setup, Script: underTest, Data: map[string]string{}}
	if setup.PodCheck == scenario.ShippedCheck {
		config.Script = lua.PodHealth
	}
	options := argoconfig.Options{HealthLua: config.Script, With: setup.With}
	var err error
	switch {
	case len(setup.Over) > 0:
		config.Data, err = merge.Data(setup.Over, options)
	case setup.PodCheck != scenario.NoCheck:
		config.Data, err = argoconfig.Data(options)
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

	installed, shipped := config.Data[evaluate.PodKey] == config.Script, config.Script == lua.PodHealth
	config.followsRules = installed && (shipped || config.Data[evaluate.PodOpenLibsKey] == "true")
	config.thirdParty = setup.PodCheck == "" && !shipped
	return config, nil
}

func expandScripts(set map[string]string) (map[string]string, error) {
	scripts := map[string]string{"pod": lua.PodHealth}
	for _, optIn := range argoconfig.OptIns {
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
			expanded[key] = strings.Replace(expanded[key], line, indent+strings.ReplaceAll(strings.TrimSpace(script), "\n", "\n"+indent), 1)
		}
	}
	return expanded, nil
}

// key is equal for configurations that can share one epoch.
func (c Config) key() string {
	data, _ := json.Marshal(c.Data)
	return fmt.Sprint(c.Setup.Kubectl, c.thirdParty, string(data))
}
