// Package cmd embeds the stand-in's source, so that its image can be built outside a checkout.
package cmd

import "embed"

// StandInSource holds the bridge-stand-in folder, which needs only the standard library.
//
//go:embed bridge-stand-in/*.go
var StandInSource embed.FS
