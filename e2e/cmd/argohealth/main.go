// Command argohealth is the conformance suite and its offline tools.
package main

import (
	"context"
	"os"

	"argohealth/e2e/internal/cli"
)

func main() {
	os.Exit(int(cli.Execute(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)))
}
