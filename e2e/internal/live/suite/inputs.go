package suite

import (
	"cmp"
	"context"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/live/builds"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

// The defaults of Options.
const (
	DefaultArgoVersion   = "v3.5.2"
	DefaultArgoNamespace = "argocd"
	DefaultOut           = "out"
)

// Options are the flags of `argohealth run`. An empty field takes its default.
type Options struct {
	ArgoVersion, ArgoNamespace string
	HealthLua, ArgocdCM        string
	Profile, Focus, Scenarios  string
	Images, RegistryMirror     string
	NodeMemory                 string
	Workloads, WorkerLabels    []string
	// Install changes that of the first workload.
	Install      workload.Install
	LoadImages   []string
	Keep, Strict bool
	Out, Record  string

	// Version is the suite's own.
	Version        string
	Stdout, Stderr io.Writer
}

// publicWords are those that the suite's messages and names are made of.
const publicWords = "fixtures argocd argohealth default worker workers orchestrator main state step start ready " +
	"drain fail complete image error true false Pod Pending Running Ready Succeeded Failed Healthy Progressing " +
	"Degraded Never Always 0 1 2 3 4 5 6 7 8 9"

func (o Options) withDefaults() Options {
	o.ArgoVersion = cmp.Or(o.ArgoVersion, DefaultArgoVersion)
	o.ArgoNamespace = cmp.Or(o.ArgoNamespace, DefaultArgoNamespace)
	o.Profile = cmp.Or(o.Profile, scenario.Full)
	o.Out = cmp.Or(o.Out, DefaultOut)
	return o
}

// inputs are everything that can be known, and refused, before a cluster boots.
type inputs struct {
	workloads workload.List
	baseline  configlease.Config
	// configurationSHA256 is set if the baseline is from --argocd-cm.
	configurationSHA256 string
	scenarios           []driver.Resolved
	builds              []builds.Build
	images              []images.Archive
	redact              *strings.Replacer
	// nodeMemory is in bytes, and 0 for no limit.
	nodeMemory int64
}

// readInputs saves the images that a local engine has to scratch.
func readInputs(ctx context.Context, o Options, scratch string) (in inputs, err error) {
	if in.nodeMemory, err = parseNodeMemory(o.NodeMemory); err != nil {
		return in, err
	}
	if in.workloads, err = chooseWorkloads(o); err != nil {
		return in, err
	}
	if o.Record != "" && (!in.isAsRecorded(o) || o.HealthLua+o.ArgocdCM != "") {
		return in, exit.BadInputf("--record keeps the Pods of the shipped scenarios on the stand-in, so it goes with " +
			"none of --scenarios, --workload, --chart, --manifests, --values, --health-lua and --argocd-cm")
	}
	selected, err := selectScenarios(o, in.workloads)
	if err != nil {
		return in, err
	}
	if err := in.readBaseline(ctx, o, selected); err != nil {
		return in, err
	}
	for _, s := range selected {
		resolved, err := driver.Resolve(s, in.baseline)
		if err != nil {
			return in, exit.BadInputf("%s: %w", s.File, err)
		}
		in.scenarios = append(in.scenarios, resolved)
	}
	if err := in.readBuilds(); err != nil {
		return in, err
	}
	for _, reference := range o.LoadImages {
		image, err := images.Local(ctx, reference, scratch)
		if err != nil {
			return in, err
		}
		in.images = append(in.images, image)
	}
	return in, nil
}

// isAsRecorded reports whether the run is one of the shipped scenarios on the plain stand-in.
func (in inputs) isAsRecorded(o Options) bool {
	return o.Scenarios == "" && reflect.DeepEqual(in.workloads, workload.Defaults())
}

func chooseWorkloads(o Options) (workload.List, error) {
	chosen, err := workload.Choose(o.Workloads, o.WorkerLabels)
	if err != nil {
		return nil, err
	}
	install := &chosen[0].Install
	switch {
	case o.Install.Chart != "" && len(o.Install.Manifests) > 0:
		return nil, exit.BadInputf("--chart and --manifests each name the build; give one")
	case o.Install.Chart != "":
		install.Chart, install.ChartVersion, install.Manifests = o.Install.Chart, "", nil
	case len(o.Install.Manifests) > 0:
		install.Chart, install.ChartVersion, install.Values, install.Manifests = "", "", "", o.Install.Manifests
	}
	install.ChartVersion = cmp.Or(o.Install.ChartVersion, install.ChartVersion)
	install.Values, install.Secret = cmp.Or(o.Install.Values, install.Values), cmp.Or(o.Install.Secret, install.Secret)

	var taken []string
	for _, w := range chosen {
		if testbed.Reserves(w.Namespace()) || slices.Contains(taken, w.Namespace()) {
			return nil, exit.BadInputf("the workload %s needs a namespace of its own, and %s is taken; "+
				"set install.namespace", w.Name, w.Namespace())
		}
		taken = append(taken, w.Namespace())
	}
	if problems := validation.IsDNS1123Label(o.ArgoNamespace); len(problems) > 0 || testbed.Reserves(o.ArgoNamespace) ||
		slices.Contains(taken, o.ArgoNamespace) {
		return nil, exit.BadInputf(
			"--argo-namespace: %q is not a namespace's name, or the suite uses it for something else", o.ArgoNamespace)
	}
	return chosen, nil
}

// readBuilds masks its error, in which Helm may quote the values.
func (in *inputs) readBuilds() (err error) {
	values, public := map[string]any{}, []string{publicWords}
	var secrets []*unstructured.Unstructured
	for i := 0; i < len(in.workloads) && err == nil; i++ {
		var b builds.Build
		b, err = builds.Read(in.workloads[i])
		in.builds, secrets = append(in.builds, b), append(secrets, b.Secrets...)
		values[strconv.Itoa(i)], public = map[string]any(b.Values), append(append(public, b.Name), b.Roles...)
	}
	if in.redact = sanitize.Secrets(values, secrets, strings.Join(public, " ")); err != nil {
		return redacted{err, in.redact}
	}
	return nil
}

// isPrivate reports whether the cluster holds a user's secrets.
func (in inputs) isPrivate() bool {
	return slices.ContainsFunc(in.builds, func(b builds.Build) bool {
		return b.Install.Values+b.Install.Secret != "" || len(b.Secrets) > 0
	})
}

// needsEgress reports whether a chart comes from outside the cluster.
func (in inputs) needsEgress() bool {
	return slices.ContainsFunc(in.builds, func(b builds.Build) bool { return b.Egress })
}

func selectScenarios(o Options, workloads workload.List) ([]scenario.Scenario, error) {
	all, err := scenario.Load(o.Scenarios, workloads)
	if err != nil {
		return nil, err
	}
	return scenario.Select(all, o.Profile, o.Focus)
}
