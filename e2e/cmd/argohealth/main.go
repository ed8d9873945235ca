// Command argohealth is the conformance suite and its offline tools.
package main

import (
	"context"
	"os"

	"argohealth/e2e/entrypoint"
	"argohealth/e2e/internal/cli"
)

func main() {
	entrypoint.Init()
	ctx := context.Background()
	if cli.BootsClusters(os.Args[1:]) {
		ctx, _ = entrypoint.OwnClusters()
	}
	os.Exit(int(cli.Execute(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}
