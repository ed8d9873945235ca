package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"argohealth/e2e/internal/base/process"
	"argohealth/e2e/internal/base/timeout"
	"argohealth/e2e/internal/infra/engine"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

const (
	registryAddress = "127.0.0.1:5000"
	// emulationScale makes the timeouts ample for a guest that is slow even by its own clock.
	emulationScale = 10
)

// userEngine is one way in which users run the suite. guest.sh prepares the guest for it by its name.
type userEngine struct {
	name   string
	engine engine.Type
	origin string
}

var engines = []userEngine{
	{"docker", engine.Docker, images.Published},
	{"rootless-podman", engine.Podman, images.Published},
	{"private-podman", engine.PrivatePodman, images.Source},
}

func engineNames() (names []string) {
	for _, e := range engines {
		names = append(names, e.name)
	}
	return names
}

// runtimeScenarios join the core profile, because the cgroup version or the container runtime decides their states.
var runtimeScenarios = []string{
	"worker-oom-killed", "worker-evicted", "worker-container-exits", "worker-liveness-probe-fails",
	"worker-image-pull-backoff",
}

func chooseScenarios(focus string) (names []string, err error) {
	all, err := scenario.Shipped(workload.Defaults())
	if err != nil {
		return nil, err
	}
	profile := scenario.Full
	if focus == "" {
		profile, names = scenario.Core, slices.Clone(runtimeScenarios)
	}
	selected, err := scenario.Select(all, profile, focus)
	for _, s := range selected {
		names = append(names, s.Name)
	}
	return names, err
}

// command is what the user types. It names no engine, so that the choice is rehearsed too.
func (e userEngine) command(argoVersion string, scenarios []string) string {
	var patterns []string
	for _, name := range scenarios {
		patterns = append(patterns, regexp.QuoteMeta(name))
	}
	command := fmt.Sprintf("%s=%d ./argohealth run --argo-version %s --focus %s", timeout.Variable, emulationScale,
		process.Quote(argoVersion), process.Quote("^("+strings.Join(patterns, "|")+")$"))
	if e.origin == images.Published {
		command += " --node-memory 2Gi --registry-mirror " + registryAddress
	}
	return command
}

// judge holds what the guest left in out to what was to be rehearsed.
func (e userEngine) judge(out string, scenarios []string) error {
	status, err := os.ReadFile(filepath.Join(out, "status"))
	if err != nil {
		return errors.New("the guest stopped before the run had ended")
	}
	if code := strings.TrimSpace(string(status)); code != "0" {
		return fmt.Errorf("the run ended with exit code %s", code)
	}
	written, err := report.Read(filepath.Join(out, "report.json"))
	if err != nil {
		return err
	}
	if written.ContainerEngine != string(e.engine) || written.Images != e.origin {
		return fmt.Errorf("the run used %s with %s images", written.ContainerEngine, written.Images)
	}
	for _, name := range scenarios {
		passed := func(r report.Result) bool { return r.Scenario == name && r.Outcome == report.Pass }
		if !slices.ContainsFunc(written.Results, passed) {
			return fmt.Errorf("%s did not pass", name)
		}
	}
	left, err := os.ReadFile(filepath.Join(out, "leftovers"))
	if len(left) > 0 {
		return fmt.Errorf("the run left behind: %s", process.Tail(left))
	}
	return err
}
