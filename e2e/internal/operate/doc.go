// Package operate installs the check in a team's configuration, and diagnoses their cluster.
package operate
