// Package manifests embeds what the suite installs.
package manifests

import "embed"

// Files holds this folder. The all: prefix keeps Helm's _helpers.tpl.
//
//go:embed all:*
var Files embed.FS
