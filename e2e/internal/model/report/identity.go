package report

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"argohealth/e2e/internal/model/workload"
)

// Release is the server's version without its build suffix, or "" if no server answered.
func (a Argo) Release() string {
	release, _, _ := strings.Cut(a.Version, "+")
	return release
}

// Digest returns a check's HealthLuaSHA256.
func Digest(script string) string {
	sum := sha256.Sum256([]byte(script))
	return hex.EncodeToString(sum[:])
}

// ConfigurationDigest returns the ConfigurationSHA256 of some keys.
func ConfigurationDigest(keys map[string]string) string {
	sorted, _ := json.Marshal(keys) // they are strings
	return Digest(string(sorted))
}

// VendorChart is where Britive publishes Bridge.
const VendorChart = "oci://registry-1.docker.io/britive/bridge-chart"

// IsVendors reports whether the chart was Britive's own, and not just any chart given with --chart.
func (b Build) IsVendors() bool {
	return b.Kind == Vendor && b.Chart == VendorChart
}

// String says whose build it was.
func (b Build) String() string {
	chart := strings.TrimSpace(b.Chart + " " + b.ChartVersion)
	switch {
	case b.Kind == StandIn:
		return fmt.Sprintf("stand-in %s, not the vendor's chart", b.ChartVersion)
	case b.IsVendors():
		return "the vendor's chart, " + chart
	case b.Manifests > 0:
		return fmt.Sprintf("%d plain manifests, %.19s", b.Manifests, b.Digest)
	case b.Digest != "" && !strings.HasPrefix(b.Chart, "oci://"):
		return fmt.Sprintf("the local chart %s, %.19s", chart, b.Digest)
	case b.Chart != "":
		return chart + ", given in place of the vendor's chart"
	default:
		return "unknown"
	}
}

// WorkloadOf is a report's entry for a workload.
func WorkloadOf(w workload.Workload, build Build) Workload {
	entry := Workload{Name: w.Name, Labels: w.Selector().String(), Build: build}
	for _, role := range w.DrivenRoles() {
		entry.Roles = append(entry.Roles, w.RoleName(role))
	}
	return entry
}

// Title is the workload's name at the head of a line. The default one's is a proper noun.
func (w Workload) Title() string {
	if w.Name == workload.Default().Name {
		return strings.ToUpper(w.Name[:1]) + w.Name[1:]
	}
	return w.Name
}

// Driven returns the workloads. A report that names none is about the default one.
func (r Report) Driven() []Workload {
	if len(r.Workloads) == 0 {
		return []Workload{WorkloadOf(workload.Default(), r.Bridge)}
	}
	return r.Workloads
}

// Builds names each workload with its build.
func (r Report) Builds() string {
	var builds []string
	for _, w := range r.Driven() {
		builds = append(builds, w.Title()+": "+w.Build.String())
	}
	return strings.Join(builds, "; ")
}
