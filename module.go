// Package argohealth holds what only the root of the module can embed.
package argohealth

import _ "embed"

// GoMod is the module's go.mod.
//
//go:embed go.mod
var GoMod []byte
