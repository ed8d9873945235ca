package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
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

// VendorChart is where Britive publishes Bridge.
const VendorChart = "oci://registry-1.docker.io/britive/bridge-chart"

// IsVendors reports whether the chart was Britive's own, and not just any chart given with --chart.
func (b Bridge) IsVendors() bool {
	return b.Kind == Vendor && b.Chart == VendorChart
}

// String says whether Bridge was the stand-in or the vendor's.
func (b Bridge) String() string {
	chart := strings.TrimSpace(b.Chart + " " + b.ChartVersion)
	switch {
	case b.Kind == StandIn:
		return fmt.Sprintf("stand-in %s, not the vendor's chart", b.ChartVersion)
	case b.IsVendors():
		return "the vendor's chart, " + chart
	case b.Kind == Vendor:
		return chart + ", given in place of the vendor's chart"
	default:
		return "unknown"
	}
}
