package testbed

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/infra/cache"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/manifests"
)

// The charts that the cluster's own registry serves.
const (
	StandInName    = "bridge-stand-in"
	StandInVersion = "2.1.0"
	objectsName    = "objects"
	objectsVersion = "1.0.0"
)

// Chart is a Helm source and what it needs.
type Chart struct {
	// Repository is an OCI repository without its scheme, an HTTP one, or empty for the cluster's own registry.
	Repository    string
	Name, Version string
	Values        scenario.Fragment
	// ValuesText is a user's values file, which takes the place of Values. Helm reads it as it is.
	ValuesText string
	// Secrets are applied before the chart, in its namespace unless they name one.
	Secrets []*unstructured.Unstructured
}

// StandIn is the stand-in chart with some values.
func StandIn(values scenario.Fragment) Chart {
	return Chart{Name: StandInName, Version: StandInVersion, Values: values}
}

// PooledStandIn is the stand-in as the Bridge under test. Its workers wait unscheduled until a scenario takes one, and
// so cost little.
func PooledStandIn() Chart {
	const workersPerRole = 32
	return StandIn(scenario.Fragment{
		"worker": scenario.Fragment{"replicas": map[string]int{"session": workersPerRole, "proxy": workersPerRole}},
	})
}

// Objects is a chart that installs these manifests.
func Objects(objects []scenario.Fragment) Chart {
	return Chart{Name: objectsName, Version: objectsVersion, Values: scenario.Fragment{"objects": objects}}
}

// Revision changes with anything that a testbed installs, so that a kept cluster is reused only if it has the same.
func Revision(bridge Chart) (string, error) {
	files, hashErr := cache.HashFiles(manifests.Files)
	chart, err := json.Marshal(bridge)
	return cache.Key("testbed", files, string(chart)), errors.Join(hashErr, err)
}

// ChartArchives packages the embedded charts as Helm does, under the names that the registry expects.
func ChartArchives() (map[string][]byte, error) {
	archives := map[string][]byte{}
	for name, version := range map[string]string{StandInName: StandInVersion, objectsName: objectsVersion} {
		var archive bytes.Buffer
		compressed := gzip.NewWriter(&archive)
		files := tar.NewWriter(compressed)
		err := fs.WalkDir(manifests.Files, name, func(file string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := manifests.Files.ReadFile(file)
			if err == nil {
				err = files.WriteHeader(&tar.Header{Name: file, Mode: 0o644, Size: int64(len(content))})
			}
			if err == nil {
				_, err = files.Write(content)
			}
			return err
		})
		if err := errors.Join(err, files.Close(), compressed.Close()); err != nil {
			return nil, err
		}
		archives[name+"_"+version+".tgz"] = archive.Bytes()
	}
	return archives, nil
}
