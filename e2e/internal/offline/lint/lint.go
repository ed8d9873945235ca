// Package lint finds what is wrong with the health checks in a configuration, with no fixtures and no cluster.
package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/configfile"
	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/model/finding"
)

// Result is what was found, and in how much.
type Result struct {
	Findings finding.List
	Scripts  int
	// Lines counts those that hold a statement, in the scripts that were run. No object reached all of one in
	// Unreached.
	Lines     int
	Unreached []finding.Position
}

// Summary gives the figures in one line.
func (r Result) Summary() string {
	return fmt.Sprintf("%s in %s; %d of %d lines reached",
		r.Findings.Count(), finding.Plural(r.Scripts, "script"), r.Lines-len(r.Unreached), r.Lines)
}

// Paths lints files, repositories and trees of health.lua files.
func Paths(ctx context.Context, paths []string) (Result, error) {
	found, err := configfile.Scan(paths)
	if err != nil {
		return Result{}, err
	}
	if len(found.Sources)+len(found.Findings) == 0 {
		return Result{}, exit.BadInputf("%s: no health check was found, so nothing was linted",
			strings.Join(paths, ", "))
	}
	l := linter{sources: found.Sources, findings: found.Findings}
	l.kinds = readKinds(found.Manifests, l.names())
	return l.run(ctx)
}

// Load returns the one configuration at a path, unless Kubernetes or Argo CD would refuse all of it for a value.
func Load(path string) (*configfile.Source, error) {
	source, err := configfile.NewReader(input.ReadBytes).Load(path)
	if err != nil {
		return nil, err
	}
	findings := slices.Concat(source.Findings, newConfiguration(source, kinds{}).findings)
	if refused := findings.Of(finding.NotAString, finding.BrokenEntry).Sorted(); len(refused) > 0 {
		return nil, exit.BadInputf("%s", refused[0])
	}
	return source, nil
}

// Source lints one configuration.
func Source(ctx context.Context, source *configfile.Source, options Options) (Result, error) {
	l := linter{Options: options, sources: []*configfile.Source{source}, findings: slices.Clone(source.Findings),
		kinds: builtInKinds()}
	return l.run(ctx)
}

// Options narrow what Source does.
type Options struct {
	// SkipPod leaves what the Pod check does to the offline suite, which knows the right answers.
	SkipPod bool
	// KeysOnly runs no script.
	KeysOnly bool
}

type linter struct {
	Options
	sources  []*configfile.Source
	kinds    kinds
	findings finding.List
}

func (l *linter) names() (names []string) {
	for _, source := range l.sources {
		for _, o := range overridesOf(source) {
			names = append(names, o.name)
		}
	}
	return names
}

func (l *linter) run(ctx context.Context) (Result, error) {
	var result Result
	var scripts []*script
	opened := l.openedInValues()
	for _, source := range l.sources {
		c, settings := newConfiguration(source, l.kinds), source.Effective()
		runnable := c.lintKeys()
		l.findings, result.Scripts = append(l.findings, c.findings...), result.Scripts+c.scripts
		for _, o := range runnable {
			if l.KeysOnly || l.SkipPod && o.name == "Pod" || argocm.IsShipped(o.script.Content) {
				continue
			}
			s, key := c.newScript(o), argocm.SplitKey{Type: argocm.OpenLibsType, Name: o.name}.String()
			if _, isSet := settings[key]; !isSet && source.Shape == configfile.Values {
				s.openedElsewhere = opened[key]
			}
			scripts = append(scripts, s)
		}
	}
	errs, err := process.Parallel(ctx, len(scripts), func(i int) (error, bool) {
		err := scripts[i].lint(ctx)
		return err, err != nil
	})
	if err := cmp.Or(err, cmp.Or(errs...)); err != nil {
		return Result{}, err
	}
	counted := map[finding.Position]bool{}
	for _, s := range scripts {
		l.findings = append(l.findings, s.findings...)
		if at := s.written.Position(1); !counted[at] { // overlays share the scripts of their base
			counted[at], result.Lines = true, result.Lines+s.lines
			for _, line := range s.unreached {
				result.Unreached = append(result.Unreached, s.written.Position(line))
			}
		}
	}
	result.Findings = l.findings.Sorted()
	return result, nil
}

// openedInValues returns the file that turns each useOpenLibs on, among values. Those may be laid over or under one
// another, as values-prod.yaml is over values.yaml.
func (l *linter) openedInValues() map[string]string {
	opened := map[string]string{}
	for _, source := range l.sources {
		for _, setting := range source.Settings {
			if source.Shape == configfile.Values && setting.Value != nil && setting.Value.Content == "true" {
				opened[setting.Key] = source.At.File
			}
		}
	}
	return opened
}
