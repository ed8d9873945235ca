package engine

import (
	"context"
	"os"

	"argohealth/e2e/internal/base/process"
)

// load never names the archive to the engine: Docker from a snap may not read ~/.cache.
func (e Engine) load(ctx context.Context, archive string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	load := e.Command(ctx, "load")
	load.Stdin = file
	return process.Run(load)
}
