package images

import (
	"archive/tar"
	"errors"
	"io"
	"os"
	"path/filepath"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// assemble saves the image that is made of the given tar files.
func assemble(out, architecture string, facts Facts, config v1.Config, layerFiles ...string) error {
	config.Env = append(config.Env, "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin")
	image, err := mutate.ConfigFile(empty.Image, &v1.ConfigFile{
		OS: "linux", Architecture: architecture, Config: config, RootFS: v1.RootFS{Type: "layers"},
	})
	if err != nil {
		return err
	}
	for _, path := range layerFiles {
		layer, err := openLayer(path)
		if err != nil {
			return err
		}
		if image, err = mutate.AppendLayers(image, layer); err != nil {
			return err
		}
	}
	id, err := image.ConfigName()
	if err != nil {
		return err
	}
	facts.Digest = id.String()
	return save(out, facts.Name, image, facts)
}

// plainLayer is a tar file that is stored as it is. It never crosses a network, so compressing it would only cost time.
type plainLayer struct {
	path   string
	digest v1.Hash
	size   int64
}

func (l plainLayer) Digest() (v1.Hash, error)            { return l.digest, nil }
func (l plainLayer) DiffID() (v1.Hash, error)            { return l.digest, nil }
func (l plainLayer) Size() (int64, error)                { return l.size, nil }
func (l plainLayer) Compressed() (io.ReadCloser, error)  { return os.Open(l.path) }
func (l plainLayer) MediaType() (types.MediaType, error) { return types.DockerUncompressedLayer, nil }

func openLayer(path string) (v1.Layer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	digest, size, err := v1.SHA256(file)
	if err != nil {
		return nil, err
	}
	return partial.CompressedToLayer(plainLayer{path, digest, size})
}

// writeProgramLayer writes a layer that holds one program, at the root, and returns the layer's path.
func writeProgramLayer(scratch, program string) (string, error) {
	content, err := os.Open(program)
	if err != nil {
		return "", err
	}
	defer func() { _ = content.Close() }()
	info, err := content.Stat()
	if err != nil {
		return "", err
	}
	file, err := os.Create(filepath.Join(scratch, "layer.tar"))
	if err != nil {
		return "", err
	}
	layer := tar.NewWriter(file)
	if err = layer.WriteHeader(&tar.Header{Name: info.Name(), Mode: 0o755, Size: info.Size()}); err == nil {
		_, err = io.Copy(layer, content)
	}
	return file.Name(), errors.Join(err, layer.Close(), file.Close())
}
