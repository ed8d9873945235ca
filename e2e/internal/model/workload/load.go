package workload

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/manifests/workloads"
)

// unnamed is the name of a workload that is known by its labels alone.
const unnamed = "workers"

var schema = input.NewSchema("workload", workloads.Schema)

// Shipped returns the workloads that are built into the binary.
var Shipped = sync.OnceValue(func() (all List) {
	files, _ := fs.Glob(workloads.Files, "*.yaml")
	for _, file := range files {
		text, _ := workloads.Files.ReadFile(file)
		w, err := Parse(file, text)
		if err != nil {
			panic(err) // the tests read each of them
		}
		all = append(all, w)
	}
	return all
})

// Default returns the workload that commands take when they are given none.
func Default() Workload {
	w, _ := Shipped().Named(workloads.Default)
	return w
}

// Defaults is Default as a List.
func Defaults() List { return List{Default()} }

// Names lists the shipped workloads.
func Names() (names []string) {
	for _, w := range Shipped() {
		names = append(names, w.Name)
	}
	return names
}

// WithSelector returns the shipped workload that has exactly these labels, or else one that has nothing but them.
func WithSelector(selector podstate.Selector, name string) Workload {
	for _, w := range Shipped() {
		if maps.Equal(w.Selector(), selector) && (name == "" || name == w.Name) {
			return w
		}
	}
	return Workload{Name: cmp.Or(name, unnamed), Labels: strings.Split(selector.String(), ",")}
}

// Choose resolves --workload, each a shipped name or a file, and --worker-label. With neither it returns the default.
func Choose(references, labels []string) (List, error) {
	var chosen List
	for _, reference := range references {
		w, err := load(reference)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, w)
	}
	if len(labels) > 0 {
		if err := podstate.CheckLabels(labels); err != nil {
			return nil, exit.BadInputf("%w", err)
		}
		chosen = append(chosen, Workload{Name: unnamed, Labels: labels, StandingPool: true, ReadinessProbe: true})
	}
	if len(chosen) == 0 {
		return Defaults(), nil
	}
	for i, w := range chosen {
		if _, taken := chosen[:i].Named(w.Name); taken {
			return nil, exit.BadInputf("two workloads have the name %s", w.Name)
		}
	}
	return chosen, nil
}

func load(reference string) (Workload, error) {
	if w, shipped := Shipped().Named(reference); shipped {
		return w, nil
	}
	if _, err := os.Stat(reference); err != nil && !strings.ContainsAny(reference, "./") {
		return Workload{}, exit.BadInputf("--workload %q is neither a file nor one of %s",
			reference, strings.Join(Names(), ", "))
	}
	text, err := input.Read(reference)
	if err != nil {
		return Workload{}, err
	}
	return Parse(reference, text)
}

// Parse reads the one workload in a file's text, and makes its paths independent of the file.
func Parse(file string, text []byte) (Workload, error) {
	w := Workload{File: file}
	lineOf, err := schema.Decode(file, text, &w)
	if err != nil {
		return Workload{}, err
	}
	if field, err := w.check(); err != nil {
		return Workload{}, exit.BadInputf("%s:%d: %w", file, lineOf(field), err)
	}
	paths := []*string{&w.Install.Chart, &w.Install.Values, &w.Install.Secret}
	for i := range w.Install.Manifests {
		paths = append(paths, &w.Install.Manifests[i])
	}
	for _, path := range paths {
		if *path != "" && !filepath.IsAbs(*path) && !strings.Contains(*path, "://") {
			*path = filepath.Join(filepath.Dir(file), *path)
		}
	}
	return w, nil
}

// check finds what a schema cannot, and names the field.
func (w Workload) check() (field string, err error) {
	if err := podstate.CheckLabels(w.Labels); err != nil {
		return "labels", err
	}
	if problems := validation.IsQualifiedName(w.RoleLabel); w.RoleLabel != "" && len(problems) > 0 {
		return "roleLabel", fmt.Errorf("roleLabel: %s", problems[0])
	}
	for _, role := range w.Roles {
		switch fixed := w.Selector()[w.RoleLabel]; {
		case w.RoleLabel == "":
			return "roles", errors.New("roles need a roleLabel")
		case role == "" || len(validation.IsValidLabelValue(role)) > 0:
			return "roles", fmt.Errorf("the role %q is not a label's value", role)
		case fixed != "" && fixed != role:
			return "roles", fmt.Errorf("no worker can have the role %s, since labels has %s=%s",
				role, w.RoleLabel, fixed)
		}
	}
	if w.Install.Chart != "" && len(w.Install.Manifests) > 0 {
		return "install", errors.New("install takes a chart or manifests, not both")
	}
	return "", nil
}
