// Package release runs the version matrix, renders reports and gates a release on them.
package release
