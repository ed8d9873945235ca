// Package merge adds our settings to an Argo CD configuration without taking anything away from its owner.
package merge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	argolua "github.com/argoproj/argo-cd/v3/util/lua"

	"argohealth/e2e/internal/argoconfig"
	"argohealth/e2e/internal/evaluate"
	"argohealth/e2e/internal/exit"
)

// Data returns argocd-cm's data with our settings merged in.
func Data(existing map[string]string, opts argoconfig.Options) (map[string]string, error) {
	p, err := newPlan(existing, opts)
	if err != nil {
		return nil, err
	}
	return p.merged(), nil
}

// plan is the keys that a merge sets, and what their owner should know about that.
type plan struct {
	existing, set map[string]string
	legacy        argoconfig.Legacy
	// script is the Pod check as it would be installed on its own.
	script  string
	notices []string
}

func newPlan(existing map[string]string, opts argoconfig.Options) (*plan, error) {
	ours, err := argoconfig.Data(opts)
	if err != nil {
		return nil, err
	}
	p := &plan{existing: existing, set: map[string]string{}, script: ours[evaluate.PodKey]}
	// Loading waits on Argo's informers, and is most of a merge's time. Without these keys
	// there is no Pod check to find, and whatever else is broken shows when the result is loaded.
	before := evaluate.ForPodCheck("", false)
	if existing[evaluate.PodKey]+existing[evaluate.PodOpenLibsKey]+existing[argoconfig.LegacyKey] != "" {
		if before, err = evaluate.New(existing); err != nil {
			return nil, exit.BadInputf("%w", err)
		}
	}
	if p.legacy, err = argoconfig.ParseLegacy(existing); err != nil {
		return nil, exit.BadInputf("%w", err)
	}
	for _, dead := range argoconfig.DeadKeys(existing, p.legacy) {
		p.notef("%s. It is left as it is, and still has no effect.", dead)
	}
	p.setTracking(ours[evaluate.TrackingKey])
	if err := p.setPodCheck(before); err != nil {
		return nil, err
	}
	if err := p.setOptIns(opts.With); err != nil {
		return nil, err
	}
	return p, p.prove(before)
}

func (p *plan) merged() map[string]string {
	merged := make(map[string]string, len(p.existing)+len(p.set))
	maps.Copy(merged, p.existing)
	maps.Copy(merged, p.set)
	return merged
}

func (p *plan) notef(format string, args ...any) {
	p.notices = append(p.notices, fmt.Sprintf(format, args...))
}

func (p *plan) setTracking(method string) {
	const effect = "applies to the whole Argo CD instance: every Application shows OutOfSync until its next sync, which adds the tracking annotation to its resources"
	switch current := p.existing[evaluate.TrackingKey]; current {
	case "annotation", "annotation+label":
		return
	case "":
		p.notef("%s is now set to %s, the default of Argo CD 3. On Argo CD 2, whose default is label, that is a change of tracking method, and %s.",
			evaluate.TrackingKey, method, effect)
	default:
		p.notef("%s changes from %s to %s. The tracking method %s.", evaluate.TrackingKey, current, method, effect)
	}
	p.set[evaluate.TrackingKey] = method
}

func (p *plan) setPodCheck(before *evaluate.Evaluator) error {
	owned, openLibs, found := before.PodCheck()
	if err := p.noteLegacyPodCheck(); err != nil {
		return err
	}
	script := p.script
	if found && owned != p.script {
		var err error
		if script, err = p.combine(owned); err != nil {
			return err
		}
	}
	p.set[evaluate.PodKey] = script
	if script == p.script {
		p.set[evaluate.PodOpenLibsKey] = "true"
		return nil
	}

	// Open libraries stay as the owner has them, unless the worker rules cannot run that way.
	rules, err := argoconfig.SplitRules(script)
	if err != nil {
		return err
	}
	switch {
	case !openLibs && usesOpenLibs(rules.Block):
		if usesOpenLibs(rules.Before + rules.After) {
			return exit.BadInputf("the new worker rules need open libraries, and switching them on could change what the existing Pod check answers, "+
				"since it refers to them while they are off; review it, set %s to \"true\", and merge again", evaluate.PodOpenLibsKey)
		}
		p.set[evaluate.PodOpenLibsKey] = "true"
	case p.existing[evaluate.PodKey] == "":
		p.set[evaluate.PodOpenLibsKey] = strconv.FormatBool(openLibs)
	}
	return nil
}

// noteLegacyPodCheck says when the key that we write hides a check in the legacy block.
func (p *plan) noteLegacyPodCheck() error {
	entries, split := p.legacy.ChecksFor("Pod"), p.existing[evaluate.PodKey]
	for _, entry := range entries {
		override, first := p.legacy[entry], p.legacy[entries[0]]
		switch {
		case split != "":
			if !strings.Contains(split, override.HealthLua) {
				p.notef("The check under %q in %s has no effect on Pods, because %s hides it.", entry, argoconfig.LegacyKey, evaluate.PodKey)
			}
		case override.HealthLua != first.HealthLua || override.UseOpenLibs != first.UseOpenLibs:
			return exit.BadInputf("%q and %q in %s both match Pods, and Argo picks one at random; add a Pod entry with the check to keep",
				entries[0], entry, argoconfig.LegacyKey)
		default:
			p.notef("The check under %q in %s is copied into %s, which Argo prefers for Pods. Make later changes for Pods there.",
				entry, argoconfig.LegacyKey, evaluate.PodKey)
		}
	}
	return nil
}

func (p *plan) setOptIns(names []string) error {
	optIns, err := argoconfig.SelectOptIns(names)
	if err != nil {
		return err
	}
	for _, optIn := range optIns {
		place, current := optIn.Key(), p.existing[optIn.Key()]
		if entries := p.legacy.ChecksFor(argolua.GetConfigMapKey(optIn.Kind.WithVersion(""))); current == "" && len(entries) > 0 {
			place, current = entries[0]+" in "+argoconfig.LegacyKey, p.legacy[entries[0]].HealthLua
		}
		// An edited copy of ours is the owner's too.
		isOurs := slices.ContainsFunc(argoconfig.OptIns, func(o argoconfig.OptIn) bool { return o.Script == current })
		if current != "" && !isOurs {
			return exit.BadInputf("%s already holds a check for %s, which --with %s would replace; remove one or the other", place, optIn.Kind.Kind, optIn.Name)
		}
		p.set[optIn.Key()] = optIn.Script
	}
	return nil
}
