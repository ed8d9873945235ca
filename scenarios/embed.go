// Package scenarios embeds the shipped scenarios, their schema and the Pods recorded from them.
package scenarios

import "embed"

//go:generate go run ../e2e/cmd/generate ..

// Files holds the scenario files.
//
//go:embed core extended
var Files embed.FS

// Schema is the JSON Schema of a scenario file.
//
//go:embed schema.json
var Schema []byte

// Recorded holds, for each scenario, the Pods that a real kubelet produced. `make record` rewrites them.
//
//go:embed recorded
var Recorded embed.FS
