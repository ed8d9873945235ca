//go:build e2e

package main

import (
	"os"
	"os/exec"
	"path/filepath"

	"argohealth/e2e/test/livetest"
)

type row struct {
	name, baselineName string
	ours, baseline     work
	// limit is the target for ours divided by the baseline.
	limit float64
	// needs is the rival's program, which must be on PATH.
	needs string
	// cold work empties its caches, and is timed once.
	cold bool
	// docker work runs under with-docker.sh, and all other work outside it.
	docker bool
}

// dockerRegistry is the address of the registry of with-docker.sh, or empty outside that script.
func dockerRegistry() string { return os.Getenv("DOCKERTEST_REGISTRY") }

// obstacle says why the row cannot be timed here, if it cannot.
func (r row) obstacle() string {
	switch _, missing := exec.LookPath(r.needs); {
	case r.needs != "" && missing != nil:
		return r.needs + " is not on PATH"
	case r.docker && dockerRegistry() == "":
		return "it runs under e2e/test/dockertest/with-docker.sh"
	case !r.docker && dockerRegistry() != "":
		return "it runs without Docker"
	}
	return ""
}

// rows has those on a kept cluster last, so that it takes no CPU from the others.
func (b *bench) rows(tenTables string) []row {
	head := checkout{"HEAD", filepath.Join(b.dir, "head")}
	return []row{
		{
			name: "First make e2e", ours: head.firstRun, cold: true,
			baselineName: "the release", baseline: b.release.firstRun, limit: 0.5,
		},
		{
			name: "eval of one object", ours: b.eval(b.ours),
			baselineName: "the release", baseline: b.eval(b.release.binary), limit: 0.6,
		},
		{
			name: "lint of the bundled scripts", ours: b.lint, needs: "argocd",
			baselineName: "argocd, once a script", baseline: b.argocdOnEachScript, limit: 0.1,
		},
		{
			name: "The shipped check, per Pod", ours: luaVM("shipped"),
			baselineName: "an empty script", baseline: luaVM("empty"), limit: 3,
		},
		{
			name: "The full profile", ours: b.releasedScenarios,
			baselineName: "the release", baseline: b.release.fullProfile, limit: 0.8,
		},
		{
			name: "Core verdict, private Podman", ours: b.suite("--profile", "core"), needs: "chainsaw",
			baselineName: "the plain way", baseline: b.plainWay, limit: 0.25,
		},
		{
			name: "Core verdict, Docker", ours: b.suite("--profile", "core", "--registry-mirror", dockerRegistry()),
			baselineName: "the plain way", baseline: b.plainWay, limit: 0.5, needs: "chainsaw", docker: true,
		},
		{
			name: "The table, kept cluster", ours: b.suiteOnKept("--focus", livetest.TableFocus), needs: "chainsaw",
			baselineName: "tuned Chainsaw", baseline: b.chainsawOnKept(1), limit: 0.8,
		},
		{
			name: "Ten tables, kept cluster", ours: b.suiteOnKept("--scenarios", tenTables), needs: "chainsaw",
			baselineName: "tuned Chainsaw", baseline: b.chainsawOnKept(10), limit: 0.5,
		},
	}
}
