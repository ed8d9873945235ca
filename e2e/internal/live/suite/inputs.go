package suite

import (
	"cmp"
	"io"
	"net/url"
	"path"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/util/validation"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/sanitize"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/live/testbed"
	"argohealth/e2e/internal/model/podstate"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/lua"
)

// The defaults of Options.
const (
	DefaultArgoVersion   = "v3.5.2"
	DefaultArgoNamespace = "argocd"
	DefaultOut           = "out"
)

// Options are the flags of `argohealth run`. An empty field takes its default.
type Options struct {
	ArgoVersion, ArgoNamespace          string
	HealthLua                           string
	Profile, Focus, Scenarios           string
	Images, RegistryMirror              string
	Chart, ChartVersion, Values, Secret string
	Keep, Strict                        bool
	Out, Record                         string

	// Version is the suite's own.
	Version        string
	Stdout, Stderr io.Writer
}

// publicWords are those that the suite's messages and names are made of.
const publicWords = "bridge fixtures argocd argohealth default session proxy worker workers orchestrator main state " +
	"step start ready drain fail " +
	"complete image error true false Pod Pending Running Ready Succeeded Failed Healthy Progressing Degraded Never " +
	"Always 0 1 2 3 4 5 6 7 8 9"

// isPrivate reports whether the cluster holds a user's secrets.
func (o Options) isPrivate() bool { return o.Secret+o.Values != "" }

func (o Options) rules() podstate.Rules {
	rules := podstate.BridgeRules
	rules.ArgoVersion = o.ArgoVersion
	return rules
}

func (o Options) withDefaults() Options {
	o.ArgoVersion = cmp.Or(o.ArgoVersion, DefaultArgoVersion)
	o.ArgoNamespace = cmp.Or(o.ArgoNamespace, DefaultArgoNamespace)
	o.Profile = cmp.Or(o.Profile, scenario.Full)
	o.ChartVersion = cmp.Or(o.ChartVersion, testbed.StandInVersion)
	o.Out = cmp.Or(o.Out, DefaultOut)
	return o
}

// inputs are everything that can be known, and refused, before a cluster boots.
type inputs struct {
	baseline  configlease.Config
	scenarios []driver.Resolved
	bridge    testbed.Chart
	// egress says that the chart comes from outside the cluster.
	egress bool
	redact *strings.Replacer
}

func readInputs(o Options) (inputs, error) {
	var in inputs
	if problems := validation.IsDNS1123Label(o.ArgoNamespace); len(problems) > 0 || testbed.Reserves(o.ArgoNamespace) {
		return in, exit.BadInputf(
			"--argo-namespace: %q is not a namespace's name, or the suite uses it for something else", o.ArgoNamespace)
	}
	if o.Record != "" && o.Scenarios+o.Chart+o.Values+o.HealthLua != "" {
		return in, exit.BadInputf("--record keeps the Pods of the shipped scenarios on the stand-in, " +
			"so it goes with none of --scenarios, --chart, --values and --health-lua")
	}
	var err error
	script := lua.PodHealth
	if o.HealthLua != "" {
		if script, err = input.ReadScript(o.HealthLua); err != nil {
			return in, err
		}
	}
	if in.baseline, err = configlease.Resolve(scenario.Setup{}, script); err != nil {
		return in, err
	}
	if in.scenarios, err = selectScenarios(o, in.baseline); err != nil {
		return in, err
	}
	if in.bridge, in.egress, err = chooseChart(o); err != nil {
		return in, err
	}
	values, err := readChartInputs(o, &in.bridge)
	in.redact = sanitize.Secrets(values, in.bridge.Secrets, publicWords)
	return in, err
}

func selectScenarios(o Options, baseline configlease.Config) ([]driver.Resolved, error) {
	load := scenario.Shipped
	if o.Scenarios != "" {
		load = func() ([]scenario.Scenario, error) { return scenario.LoadDir(o.Scenarios) }
	}
	all, err := load()
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, exit.BadInputf("%s: holds no .yaml or .yml file", o.Scenarios)
	}
	selected, err := scenario.Select(all, o.Profile, o.Focus)
	if err != nil {
		return nil, err
	}
	resolved := make([]driver.Resolved, len(selected))
	// Argo's settings parser spends its time waiting for an informer, so many at once take no longer than one.
	var group errgroup.Group
	group.SetLimit(maxScenariosAtOnce)
	for i, s := range selected {
		group.Go(func() (err error) {
			if resolved[i], err = driver.Resolve(s, baseline); err != nil {
				return exit.BadInputf("%s: %w", s.File, err)
			}
			return nil
		})
	}
	return resolved, group.Wait()
}

func chooseChart(o Options) (chart testbed.Chart, egress bool, err error) {
	if o.Chart == "" {
		if o.ChartVersion != testbed.StandInVersion {
			return chart, false, exit.BadInputf(
				"--chart-version: the stand-in has only version %s; another needs --chart", testbed.StandInVersion)
		}
		return testbed.PooledStandIn(), false, nil
	}
	// The address is not quoted back, because a wrong one may hold a password.
	address, err := url.Parse(o.Chart)
	if err != nil || address.Scheme != "oci" || address.Host == "" || address.User != nil || address.RawQuery != "" ||
		strings.Trim(address.Path, "/") == "" || strings.ContainsAny(address.Path, ":@") {
		return chart, false, exit.BadInputf("--chart must look like oci://REGISTRY/PATH/NAME; " +
			"the version goes in --chart-version, and credentials in --secret")
	}
	repository, name := path.Split(path.Join(address.Host, address.Path))
	chart = testbed.Chart{Repository: path.Clean(repository), Name: name, Version: o.ChartVersion}
	return chart, !strings.HasSuffix(address.Hostname(), ".svc"), nil
}

// readChartInputs adds --values and --secret to the chart, and returns the values that the user gave.
func readChartInputs(o Options, chart *testbed.Chart) (scenario.Fragment, error) {
	if o.Secret != "" {
		text, err := input.Read(o.Secret)
		if err != nil {
			return nil, err
		}
		if chart.Secrets, err = testbed.DecodeObjects(o.Secret, text); err != nil {
			return nil, err
		}
		if len(chart.Secrets) == 0 {
			return nil, exit.BadInputf("%s: holds no Secret", o.Secret)
		}
		for i, secret := range chart.Secrets {
			if secret.GetAPIVersion() != "v1" || secret.GetKind() != "Secret" || secret.GetName() == "" {
				return nil, exit.BadInputf("%s: document %d is not a v1 Secret with a name", o.Secret, i+1)
			}
		}
	}
	if o.Values == "" {
		return nil, nil
	}
	text, err := input.Read(o.Values)
	if err != nil {
		return nil, err
	}
	documents, err := scenario.DecodeFragments(o.Values, text)
	if err != nil || len(documents) == 0 {
		return nil, err
	}
	if len(documents) > 1 {
		return nil, exit.BadInputf("%s: holds %d YAML documents; Helm values are one", o.Values, len(documents))
	}
	chart.ValuesText = string(text)
	return documents[0], nil
}
