package images

import (
	"fmt"
	"sync"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/semver"
)

// libraries gives the version of each Go module. A program that is built on the suite's own finds Kubernetes' packages
// already compiled, which takes minutes off a first run.
type libraries map[string]string

var suiteLibraries = sync.OnceValue(func() libraries {
	file, err := modfile.ParseLax("libraries.txt", []byte(embedded("libraries.txt")), nil)
	if err != nil {
		panic(err)
	}
	versions := libraries{}
	for _, required := range file.Require {
		versions[required.Mod.Path] = required.Mod.Version
	}
	return versions
})

// newerThanThoseOf returns a line of a go.mod for each library that goMod requires in an older version.
func (l libraries) newerThanThoseOf(goMod []byte) (string, error) {
	file, err := modfile.ParseLax("go.mod", goMod, nil)
	if err != nil {
		return "", err
	}
	var lines []byte
	for _, required := range file.Require {
		if version := l[required.Mod.Path]; semver.Compare(version, required.Mod.Version) > 0 {
			lines = fmt.Appendf(lines, "require %s %s\n", required.Mod.Path, version)
		}
	}
	return string(lines), nil
}
