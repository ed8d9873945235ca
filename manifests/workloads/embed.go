// Package workloads embeds the shipped workload files and their schema.
package workloads

import "embed"

// Files holds the workload files.
//
//go:embed *.yaml
var Files embed.FS

// Schema is the JSON Schema of a workload file.
//
//go:embed schema.json
var Schema []byte

// Default names the workload that commands take when they are given none.
const Default = "bridge"
