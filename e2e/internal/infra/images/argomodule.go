package images

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"argohealth/e2e/internal/argo/argoversion"
)

// A release before 3.6 takes gitops-engine from a folder that its module zip leaves out, and requires a version of it
// that was never published. It can be built only where a published commit is known to hold the same health checks.
const engineOfV353 = "v0.0.0-20260914071520-c9c369efcc5b"

var unpublishedEngines = map[string]struct{ version, note string }{
	"v3.5.2": {engineOfV353, " (that of v3.5.3)"},
	"v3.5.3": {engineOfV353, ""},
}

// buildableModule turns the release's go.mod into that of a module which builds the release with its own dependencies.
// It also names the gitops-engine, which holds the built-in health checks, that the build will have.
func buildableModule(version string, releaseGoMod []byte) (goMod []byte, engine string, err error) {
	file, err := modfile.Parse("go.mod of Argo CD "+version, releaseGoMod, nil)
	if err != nil {
		return nil, "", err
	}
	found := slices.IndexFunc(file.Require, func(r *modfile.Require) bool {
		return strings.Contains(r.Mod.Path, "/gitops-engine")
	})
	if found < 0 {
		return nil, "", unfaithful(version, "it does not name its gitops-engine")
	}
	required := file.Require[found].Mod
	engine = required.Version
	for _, replace := range slices.Clone(file.Replace) {
		substitute, known := unpublishedEngines[version]
		switch {
		case !modfile.IsDirectoryPath(replace.New.Path):
		case replace.Old.Path == required.Path && required.Version == version:
			err = file.DropReplace(required.Path, "")
		case replace.Old.Path == required.Path && known:
			engine = substitute.version + substitute.note
			err = file.AddReplace(required.Path, "", required.Path, substitute.version)
		default:
			err = unfaithful(version, "its "+replace.Old.Path+" is not published as a Go module")
		}
		if err != nil {
			return nil, "", err
		}
	}
	if err := file.AddModuleStmt("build"); err != nil {
		return nil, "", err
	}
	file.AddNewRequire(argoversion.Module, version, false)
	file.Cleanup()
	goMod, err = file.Format()
	return goMod, engine, err
}

// checkModuleIsRelease refuses a module that is of another version than its tag, as that of v3.0.0 is.
func checkModuleIsRelease(version, module string) error {
	text, err := os.ReadFile(filepath.Join(module, "VERSION"))
	if held := "v" + strings.TrimSpace(string(text)); err == nil && held != version {
		return unfaithful(version, "its Go module holds "+held)
	}
	return err
}

func unfaithful(version, why string) error {
	return fmt.Errorf("cannot build Argo CD %s faithfully from source: %s; use IMAGES=published", version, why)
}
