package testbed

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
	"argohealth/manifests"
)

// The charts that the cluster's own registry serves.
const (
	StandInName    = "bridge-stand-in"
	StandInVersion = "2.1.0"
	objectsName    = "objects"
	objectsVersion = "1.0.0"
)

// Files are the contents of files, by their paths.
type Files map[string][]byte

// Chart is a Helm source and what it needs.
type Chart struct {
	// Repository is an OCI repository without its scheme, or empty for the cluster's own registry.
	Repository    string
	Name, Version string
	// Files, if any, are what that registry serves under this name.
	Files  Files
	Values scenario.Fragment
	// ValuesText is a user's values file, which takes the place of Values. Helm reads it as it is.
	ValuesText string
	// Secrets are applied before the chart, in its namespace unless they name one.
	Secrets []*unstructured.Unstructured
}

// Build is a workload and the chart that installs it. Its Application has the name of its namespace.
type Build struct {
	workload.Workload
	Chart Chart
}

// Plan is everything that a testbed installs for the workloads under test.
type Plan struct {
	Builds []Build
	// LoadsImages says that the node has images of the user's.
	LoadsImages bool
}

// Revision changes with anything that a testbed installs, so that a kept cluster is reused only if it has the same.
func (p Plan) Revision() (string, error) {
	files, hashErr := cache.HashFiles(manifests.Files)
	plan, err := json.Marshal(p)
	return cache.Key("testbed", files, string(plan)), errors.Join(hashErr, err)
}

func (p Plan) namespaces() (names []string) {
	for _, build := range p.Builds {
		names = append(names, build.Namespace())
	}
	return names
}

// StandIn is the stand-in chart with some values.
func StandIn(values scenario.Fragment) Chart {
	return Chart{Name: StandInName, Version: StandInVersion, Values: values}
}

// StandInFor is the stand-in with a workload's labels. Without values it has large pools, whose workers wait
// unscheduled until a scenario takes one, and so cost little.
func StandInFor(w workload.Workload, values scenario.Fragment) Chart {
	const workersPerRole = 32
	if values = maps.Clone(values); values == nil {
		values = scenario.Fragment{"worker": scenario.Fragment{"poolSize": workersPerRole}}
	}
	values["workload"] = scenario.Fragment{"labels": w.Labels, "roleLabel": w.RoleLabel, "roles": w.DrivenRoles()}
	return StandIn(values)
}

// Objects is a chart that installs these manifests.
func Objects(objects []scenario.Fragment) Chart {
	return Chart{Name: objectsName, Version: objectsVersion, Values: scenario.Fragment{"objects": objects}}
}

// chartArchives packages the embedded charts and any local ones, under the names that the registry expects.
func chartArchives(builds ...Build) (Files, error) {
	charts := []Chart{StandIn(nil), Objects(nil)}
	for i, chart := range charts {
		charts[i].Files = Files{}
		err := fs.WalkDir(manifests.Files, chart.Name, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				charts[i].Files[strings.TrimPrefix(file, chart.Name+"/")], err = manifests.Files.ReadFile(file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, build := range builds {
		if build.Chart.Files != nil {
			charts = append(charts, build.Chart)
		}
	}
	archives := Files{}
	for _, chart := range charts {
		archive, err := chart.Files.Pack(chart.Name)
		if err != nil {
			return nil, err
		}
		archives[chart.Name+"_"+chart.Version+".tgz"] = archive
	}
	return archives, nil
}

// Pack returns a compressed tar archive with the files in a folder.
func (f Files) Pack(folder string) ([]byte, error) {
	var archive bytes.Buffer
	compressed := gzip.NewWriter(&archive)
	packed := tar.NewWriter(compressed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &tar.Header{Name: folder + "/" + name, Mode: 0o644, Size: int64(len(f[name]))}
		if err := packed.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := packed.Write(f[name]); err != nil {
			return nil, err
		}
	}
	err := errors.Join(packed.Close(), compressed.Close())
	return archive.Bytes(), err
}

// Digest is the SHA-256 of what sha256sum prints for the files, in the order of their paths.
func (f Files) Digest() string {
	listing := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(f)) {
		fmt.Fprintf(listing, "%x  %s\n", sha256.Sum256(f[name]), name)
	}
	return fmt.Sprintf("sha256:%x", listing.Sum(nil))
}
