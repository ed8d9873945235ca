// Command dockertest is the loopback registry of with-docker.sh. It holds the images from source under their published
// names.
//
//	dockertest prepare ARGO_VERSION   builds them into the cache, and prints a directory
//	dockertest serve DIRECTORY ADDRESS   serves them, and prints the node image's pinned name when it is ready
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/argoinstall"
	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/images"
	"argohealth/e2e/test/testregistry"
)

func main() {
	err := errors.New("usage: dockertest prepare ARGO_VERSION | serve DIRECTORY ADDRESS")
	switch {
	case len(os.Args) == 3 && os.Args[1] == "prepare":
		err = prepare(context.Background(), os.Args[2])
	case len(os.Args) == 4 && os.Args[1] == "serve":
		err = testregistry.Serve(os.Args[2], os.Args[3])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func prepare(ctx context.Context, version string) error {
	root, err := cache.Root()
	if err != nil {
		return err
	}
	steps := progress.New(os.Stderr)
	store, err := cache.Open(root, steps)
	if err != nil {
		return err
	}
	argo, err := argoinstall.Load(ctx, store, version, argoinstall.Tuned)
	if err != nil {
		return err
	}
	set, err := images.FromSource(store, steps, version, argo.Images())
	if err != nil {
		return err
	}
	dir, err := testregistry.Fill(ctx, store, steps, set)
	fmt.Println(dir)
	return err
}
