// Package merge adds our settings to an Argo CD configuration without taking anything away from its owner.
package merge

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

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
	// before is Argo CD with the existing keys.
	before *evaluate.Evaluator
	// isGiven says that the script is the user's.
	isGiven bool
	// script is the Pod check as it would be installed on its own.
	script    string
	workloads workload.List
	notices   []string
}

func newChange(existing map[string]string, opts argocm.Options) (*change, error) {
	before, err := evaluate.New(existing)
	if err != nil {
		return nil, exit.BadInputf("%w", err)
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
	c := &change{
		existing: existing, set: map[string]string{}, before: before, script: ours[argocm.PodKey],
		isGiven: opts.HealthLua != "", workloads: workloads,
	}
	c.setTracking(ours[argocm.TrackingKey])
	if err := c.setPodCheck(); err != nil {
		return nil, err
	}
	if err := c.setOptIns(opts.With); err != nil {
		return nil, err
	}
	return c, c.prove()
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

func (c *change) setPodCheck() error {
	owned, openLibs, found := c.before.PodCheck()
	if err := c.noteLegacyPodCheck(); err != nil {
		return err
	}
	script := c.script
	// The shipped check has nothing of its owner's in it.
	if found && owned != c.script && !(c.isGiven && argocm.IsShipped(owned) &&
		strings.Contains(script, argocm.BeginRules)) {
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

// noteLegacyPodCheck says when the key that we write hides another check for Pods.
func (c *change) noteLegacyPodCheck() error {
	switch checks := c.before.Overrides(schema.GroupKind{Kind: "Pod"}); {
	case len(checks) > 1:
		return exit.BadInputf("%s and %s both match Pods, and Argo picks one at random; add a Pod entry with the "+
			"check to keep", checks[0].Key, checks[1].Key)
	case len(checks) == 1 && checks[0].Key != argocm.PodKey:
		c.notef("The check in %s is copied into %s, which Argo prefers for Pods. Make later changes for Pods there.",
			checks[0].Key, argocm.PodKey)
	}
	return nil
}

func (c *change) setOptIns(names []string) error {
	optIns, err := argocm.SelectOptIns(names)
	if err != nil {
		return err
	}
	for _, optIn := range optIns {
		for _, current := range c.before.Overrides(optIn.Kind) {
			// An edited copy of ours is the owner's too.
			if !slices.ContainsFunc(argocm.OptIns, func(o argocm.OptIn) bool { return o.Script == current.Text }) {
				return exit.BadInputf("%s already holds a check for %s, which --with %s would replace; "+
					"remove one or the other", current.Key, optIn.Kind.Kind, optIn.Name)
			}
		}
		c.set[optIn.Key()] = optIn.Script
	}
	return nil
}
