package upgrade

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
)

// check is a script and the kind or wildcard that it is for.
type check struct {
	luavm.Script
	kinds  string
	source evaluate.Decider
	// miscompiled reports whether a release without nilAssignmentsCompile gets the script wrong.
	miscompiled func() bool
}

func newCheck(kinds string, script luavm.Script, source evaluate.Decider) *check {
	return &check{script, kinds, source, sync.OnceValue(func() bool { return mergesNilsWrongly(script.Text) })}
}

func (c *check) String() string {
	if c.source == evaluate.Override {
		return "the override for " + c.kinds
	}
	return "the bundled script for " + c.kinds
}

// bundle holds a release's scripts.
type bundle struct {
	byKinds map[string]*check
	// wildcards is in the order in which Argo tries them: by the name of the folder, where _ stands for *.
	wildcards []*check
}

func readBundle(files fs.FS) (bundle, error) {
	var folders []string
	err := fs.WalkDir(files, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Base(name) == "health.lua" {
			folders = append(folders, path.Dir(name))
		}
		return err
	})
	if err == nil && len(folders) == 0 {
		err = errors.New("there are none")
	}
	if err != nil {
		return bundle{}, err
	}
	slices.Sort(folders)
	b := bundle{byKinds: map[string]*check{}}
	for _, folder := range folders {
		text, err := fs.ReadFile(files, path.Join(folder, "health.lua"))
		if err != nil {
			return bundle{}, err
		}
		c := newCheck(strings.ReplaceAll(folder, "_", "*"), luavm.Script{Text: string(text), OpenLibs: true},
			evaluate.Bundled)
		if b.byKinds[c.kinds] = c; c.kinds != folder {
			b.wildcards = append(b.wildcards, c)
		}
	}
	return b, nil
}

// find returns the script for a kind, or nil. Given a wildcard, it returns the script for all that it matches.
func (b bundle) find(kind string) *check {
	if exact := b.byKinds[kind]; exact != nil {
		return exact
	}
	for _, c := range b.wildcards {
		if matches, _ := path.Match(c.kinds, kind); matches {
			return c
		}
	}
	return nil
}

// overrides holds a configuration's scripts.
type overrides struct {
	configuration *evaluate.Evaluator
	byKinds       map[string]*check
}

func newOverrides(configuration *evaluate.Evaluator) overrides {
	o := overrides{configuration, map[string]*check{}}
	for _, override := range configuration.Checks() {
		o.byKinds[override.Name] = newCheck(override.Name, override.Script, evaluate.Override)
	}
	return o
}

// find returns the overrides of which a release takes any one for a kind.
func (o overrides) find(r release, kind schema.GroupKind) (found []*check) {
	for _, override := range o.configuration.Overrides(kind) {
		if !r.has[wildcardEndsApart] || !endsOverlap(override.Name, argocm.NameOf(kind)) {
			found = append(found, o.byKinds[override.Name])
		}
	}
	return found
}

// endsOverlap reports whether a kind is too short to hold both ends of the wildcard that has matched it.
func endsOverlap(wildcard, kind string) bool {
	return !strings.ContainsAny(wildcard, `[{\`) && len(kind) < len(strings.ReplaceAll(wildcard, "*", ""))
}
