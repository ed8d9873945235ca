// Package merge adds our settings to an Argo CD configuration without taking anything away from its owner.
package merge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	argolua "github.com/argoproj/argo-cd/v3/util/lua"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/workload"
)

// Data returns argocd-cm's data with our settings merged in.
func Data(existing map[string]string, opts argocm.Options) (map[string]string, error) {
	c, err := newChange(existing, opts)
	if err != nil {
		return nil, err
	}
	return c.merged(), nil
}

// change is the keys that a merge sets, and what their owner should know about that.
type change struct {
	existing, set map[string]string
	legacy        argocm.Legacy
	// script is the Pod check as it would be installed on its own.
	script    string
	workloads workload.List
	notices   []string
}

func newChange(existing map[string]string, opts argocm.Options) (*change, error) {
	var err error
	// Loading waits on Argo's informers, and is most of a merge's time. Without these keys
	// there is no Pod check to find, and whatever else is broken shows when the result is loaded.
	before := evaluate.ForPodCheck("", false)
	if existing[argocm.PodKey]+existing[argocm.PodOpenLibsKey]+existing[argocm.LegacyKey] != "" {
		if before, err = evaluate.New(existing); err != nil {
			return nil, exit.BadInputf("%w", err)
		}
	}
	owned, _, _ := before.PodCheck()
	workloads := firstOf(opts.Workloads, argocm.WorkloadsOf(opts.HealthLua), argocm.WorkloadsOf(owned),
		workload.Defaults())
	if opts.HealthLua == "" {
		opts.Workloads = workloads
	} else if !strings.Contains(opts.HealthLua, argocm.BeginRules) {
		// The rules that wrap such a check select its workers.
		opts.Workloads = nil
	}
	ours, err := argocm.Data(opts)
	if err != nil {
		return nil, err
	}
	c := &change{existing: existing, set: map[string]string{}, script: ours[argocm.PodKey], workloads: workloads}
	if c.legacy, err = argocm.ParseLegacy(existing); err != nil {
		return nil, exit.BadInputf("%w", err)
	}
	for _, dead := range argocm.DeadKeys(existing, c.legacy) {
		c.notef("%s. It is left as it is, and still has no effect.", dead)
	}
	c.setTracking(ours[argocm.TrackingKey])
	if err := c.setPodCheck(before); err != nil {
		return nil, err
	}
	if err := c.setOptIns(opts.With); err != nil {
		return nil, err
	}
	return c, c.prove(before)
}

func firstOf(lists ...workload.List) workload.List {
	return lists[slices.IndexFunc(lists, func(list workload.List) bool { return len(list) > 0 })]
}

func (c *change) merged() map[string]string {
	merged := make(map[string]string, len(c.existing)+len(c.set))
	maps.Copy(merged, c.existing)
	maps.Copy(merged, c.set)
	return merged
}

func (c *change) notef(format string, args ...any) {
	c.notices = append(c.notices, fmt.Sprintf(format, args...))
}

func (c *change) setTracking(method string) {
	const effect = "applies to the whole Argo CD instance: every Application shows OutOfSync until its next sync, " +
		"which adds the tracking annotation to its resources"
	switch current := c.existing[argocm.TrackingKey]; current {
	case "annotation", "annotation+label":
		return
	case "":
		c.notef("%s is now set to %s, the default of Argo CD 3. On Argo CD 2, whose default is label, "+
			"that is a change of tracking method, and %s.",
			argocm.TrackingKey, method, effect)
	default:
		c.notef("%s changes from %s to %s. The tracking method %s.", argocm.TrackingKey, current, method, effect)
	}
	c.set[argocm.TrackingKey] = method
}

func (c *change) setPodCheck(before *evaluate.Evaluator) error {
	owned, openLibs, found := before.PodCheck()
	if err := c.noteLegacyPodCheck(); err != nil {
		return err
	}
	script := c.script
	if found && owned != c.script {
		var err error
		if script, err = c.combine(owned); err != nil {
			return err
		}
	}
	c.set[argocm.PodKey] = script
	if script == c.script {
		c.set[argocm.PodOpenLibsKey] = "true"
		return nil
	}

	// Open libraries stay as the owner has them, unless the worker rules cannot run that way.
	rules, err := argocm.SplitRules(script)
	if err != nil {
		return err
	}
	switch {
	case !openLibs && usesOpenLibs(rules.Block):
		if usesOpenLibs(rules.Before + rules.After) {
			return exit.BadInputf("the new worker rules need open libraries, and switching them on could change what "+
				"the existing Pod check answers, "+
				"since it refers to them while they are off; review it, set %s to \"true\", and merge again",
				argocm.PodOpenLibsKey)
		}
		c.set[argocm.PodOpenLibsKey] = "true"
	case c.existing[argocm.PodKey] == "":
		c.set[argocm.PodOpenLibsKey] = strconv.FormatBool(openLibs)
	}
	return nil
}

// noteLegacyPodCheck says when the key that we write hides a check in the legacy block.
func (c *change) noteLegacyPodCheck() error {
	entries, split := c.legacy.ChecksFor("Pod"), c.existing[argocm.PodKey]
	for _, entry := range entries {
		override, first := c.legacy[entry], c.legacy[entries[0]]
		switch {
		case split != "":
			if !strings.Contains(split, override.HealthLua) {
				c.notef("The check under %q in %s has no effect on Pods, because %s hides it.",
					entry, argocm.LegacyKey, argocm.PodKey)
			}
		case override.HealthLua != first.HealthLua || override.UseOpenLibs != first.UseOpenLibs:
			return exit.BadInputf(
				"%q and %q in %s both match Pods, and Argo picks one at random; add a Pod entry with the check to keep",
				entries[0], entry, argocm.LegacyKey)
		default:
			c.notef("The check under %q in %s is copied into %s, which Argo prefers for Pods. "+
				"Make later changes for Pods there.",
				entry, argocm.LegacyKey, argocm.PodKey)
		}
	}
	return nil
}

func (c *change) setOptIns(names []string) error {
	optIns, err := argocm.SelectOptIns(names)
	if err != nil {
		return err
	}
	for _, optIn := range optIns {
		place, current := optIn.Key(), c.existing[optIn.Key()]
		if entries := c.legacy.ChecksFor(argolua.GetConfigMapKey(optIn.Kind.WithVersion(""))); current == "" &&
			len(entries) > 0 {
			place, current = entries[0]+" in "+argocm.LegacyKey, c.legacy[entries[0]].HealthLua
		}
		// An edited copy of ours is the owner's too.
		isOurs := slices.ContainsFunc(argocm.OptIns, func(o argocm.OptIn) bool { return o.Script == current })
		if current != "" && !isOurs {
			return exit.BadInputf("%s already holds a check for %s, which --with %s would replace; "+
				"remove one or the other", place, optIn.Kind.Kind, optIn.Name)
		}
		c.set[optIn.Key()] = optIn.Script
	}
	return nil
}
