package upgrade

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/argo/evaluate"
)

// Overview is what an upgrade changes for any object.
type Overview struct {
	Bundled     []BundleChange           `json:"bundled"`
	Differences []argoversion.Difference `json:"differences"`
	Hidden      []Hidden                 `json:"hidden"`
	NotKnown    []Gap                    `json:"notKnown"`
}

// Change is what becomes of a kind's check.
type Change string

// The changes.
const (
	Added   Change = "new"
	Changed Change = "changed"
	Removed Change = "removed"
)

// BundleChange is a kind, or a wildcard, that the two releases give different scripts.
type BundleChange struct {
	Kind   string `json:"kind"`
	Change Change `json:"change"`
	// From and To are the kind or wildcard under which each release has the script.
	From string `json:"from,omitempty"`
	To   string `json:"to,omitempty"`
}

// Hidden is a new or changed check of Argo's that an override keeps from being used.
type Hidden struct {
	Override string           `json:"override"`
	Kind     string           `json:"kind"`
	Check    evaluate.Decider `json:"check"`
	Change   Change           `json:"change"`
}

// Gap is a part of a release's behaviour that is not known.
type Gap struct {
	Version string `json:"version"`
	// Kinds holds * if the gap is about every kind.
	Kinds  []string `json:"kinds"`
	Reason string   `json:"reason"`
}

// Overview compares the releases themselves.
func (u *Upgrade) Overview() Overview {
	o := Overview{
		Bundled: []BundleChange{}, Differences: u.differences, Hidden: []Hidden{},
		NotKnown: append(u.gaps(u.from), u.gaps(u.to)...),
	}
	kinds := maps.Clone(u.from.bundle.byKinds)
	maps.Copy(kinds, u.to.bundle.byKinds)
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		if change, differs := u.bundleChange(kind); differs {
			o.Bundled = append(o.Bundled, change)
		}
	}
	for _, override := range slices.Sorted(maps.Keys(u.overrides.byKinds)) {
		o.Hidden = append(o.Hidden, u.hiddenBy(override, o.Bundled)...)
	}
	return o
}

func (u *Upgrade) bundleChange(kind string) (change BundleChange, differs bool) {
	switch before, after := u.from.bundle.find(kind), u.to.bundle.find(kind); {
	case before == nil && after == nil:
		return BundleChange{}, false
	case before == nil:
		return BundleChange{Kind: kind, Change: Added, To: after.kinds}, true
	case after == nil:
		return BundleChange{Kind: kind, Change: Removed, From: before.kinds}, true
	default:
		return BundleChange{kind, Changed, before.kinds, after.kinds}, before.Text != after.Text
	}
}

func (c BundleChange) cause() Cause {
	summary := fmt.Sprintf("The bundled script for %s has changed.", c.To)
	switch {
	case c.Change == Added:
		summary = fmt.Sprintf("The bundled script for %s is new.", c.To)
	case c.Change == Removed:
		summary = fmt.Sprintf("The bundled script for %s is gone.", c.From)
	case c.From != c.To:
		summary = fmt.Sprintf("The bundled script for %s takes the place of that for %s.", c.To, c.From)
	}
	return Cause{"script-" + string(c.Change), summary}
}

func (u *Upgrade) hiddenBy(override string, changes []BundleChange) (hidden []Hidden) {
	for _, listed := range changes {
		kind, overlaps := commonKind(override, listed.Kind)
		if !overlaps || listed.Change == Removed {
			continue
		}
		// A wildcard that has changed is not hidden from a kind that has a script of its own.
		if change, differs := u.bundleChange(kind); differs && change.To == listed.To {
			if strings.Contains(listed.Kind, "*") {
				kind = listed.Kind
			}
			hidden = append(hidden, Hidden{override, kind, evaluate.Bundled, change.Change})
		}
	}
	for _, difference := range u.differences {
		builtIn := Hidden{override, difference.Kind, evaluate.BuiltIn, Changed}
		if _, overlaps := commonKind(override, difference.Kind); overlaps && difference.Kind != "" &&
			!slices.Contains(hidden, builtIn) {
			hidden = append(hidden, builtIn)
		}
	}
	return hidden
}

func (u *Upgrade) gaps(r release) []Gap {
	gaps := []Gap{}
	switch r.known {
	case argoversion.NothingKnown:
		gaps = append(gaps, Gap{r.version, []string{"*"}, r.wholeDoubt()})
	case argoversion.ScriptsKnown:
		gaps = append(gaps, Gap{r.version, u.history.BuiltIn, r.engineDoubt()})
	}
	for _, checks := range []map[string]*check{u.overrides.byKinds, r.bundle.byKinds} {
		for _, kinds := range slices.Sorted(maps.Keys(checks)) {
			if c := checks[kinds]; !r.has[nilAssignmentsCompile] && c.miscompiled() {
				gaps = append(gaps, Gap{r.version, []string{kinds}, r.compilerDoubt(c)})
			}
		}
	}
	return gaps
}
