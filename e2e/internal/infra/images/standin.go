package images

import (
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	v1 "github.com/google/go-containerregistry/pkg/v1"

	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/infra/toolchain"
)

// StandIn is the image of the Bridge stand-in, which every node holds.
const StandIn = "localhost/bridge-stand-in:v2.3.0"

const standInProgram = "bridge-stand-in"

// standInSource needs only the standard library, so the image can be built outside a checkout.
//
//go:embed bridge-stand-in/*.go
var standInSource embed.FS

// BridgeStandIn describes the StandIn image. Its program is the one beside this executable,
// as in a release archive, or else is compiled from the embedded source.
func BridgeStandIn(store *cache.Cache, architecture string) (Image, error) {
	// An archive's two programs are for the same processor.
	if architecture != runtime.GOARCH {
		return compiledStandIn(store, architecture)
	}
	executable, err := os.Executable()
	if err == nil {
		executable, err = filepath.EvalSymlinks(executable)
	}
	if err != nil {
		return Image{}, err
	}
	shipped := filepath.Join(filepath.Dir(executable), standInProgram)
	content, err := os.ReadFile(shipped)
	if errors.Is(err, fs.ErrNotExist) {
		return compiledStandIn(store, architecture)
	}
	if err != nil {
		return Image{}, err
	}
	hash := fmt.Sprintf("%x", sha256.Sum256(content))
	return standIn(store, architecture, hash, func(context.Context, string) (string, error) {
		return shipped, nil
	}), nil
}

func compiledStandIn(store *cache.Cache, architecture string) (Image, error) {
	source, err := fs.Sub(standInSource, standInProgram)
	if err != nil {
		return Image{}, err
	}
	hash, err := cache.HashFiles(source)
	return standIn(store, architecture, hash, func(ctx context.Context, scratch string) (string, error) {
		if err := os.CopyFS(scratch, source); err != nil {
			return "", err
		}
		program := filepath.Join(scratch, standInProgram)
		goMod := []byte("module " + standInProgram + "\ngo 1.27\n")
		if err := os.WriteFile(filepath.Join(scratch, "go.mod"), goMod, 0o644); err != nil {
			return "", err
		}
		err := toolchain.GoBuildFor(ctx, architecture, scratch, program)
		if errors.Is(err, exec.ErrNotFound) {
			err = fmt.Errorf("%w\nInstall Go, or unpack the whole of the archive for %s", err, architecture)
		}
		return program, err
	}), err
}

func standIn(
	store *cache.Cache, architecture, hash string, program func(ctx context.Context, scratch string) (string, error),
) Image {
	return Image{Tag: StandIn, store: store, recipe: cache.Recipe{
		Key:   cache.Key("image-stand-in", StandIn, architecture, hash),
		Doing: "building the Bridge stand-in's image",
		Build: func(ctx context.Context, out, scratch string) error {
			path, err := program(ctx, scratch)
			if err != nil {
				return err
			}
			layer, err := writeProgramLayer(scratch, path)
			if err != nil {
				return err
			}
			return assemble(out, architecture, Facts{Name: StandIn},
				v1.Config{Entrypoint: []string{"/" + standInProgram}, User: "65532:65532"}, layer)
		},
	}}
}
