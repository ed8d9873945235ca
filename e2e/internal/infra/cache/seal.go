package cache

import (
	"crypto/sha256"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	contentDir = "content"
	sealFile   = "seal"
)

func seal(entry string) error {
	sum, err := checksum(filepath.Join(entry, contentDir))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(entry, sealFile), []byte(sum), 0o644)
}

func isIntact(entry string) bool {
	sealed, err := os.ReadFile(filepath.Join(entry, sealFile))
	if err != nil {
		return false
	}
	sum, err := checksum(filepath.Join(entry, contentDir))
	return err == nil && sum == string(sealed)
}

// checksum covers every name, mode, link target and byte under dir. It looks for accidents, not attacks,
// and reads a gigabyte at every boot, so file contents go through the processor's CRC.
func checksum(dir string) (string, error) {
	listing := sha256.New()
	crc := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	buffer := make([]byte, 256<<10)
	err := filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := file.Info()
		if err != nil {
			return err
		}
		var content string
		switch file.Type() {
		case fs.ModeSymlink:
			content, err = os.Readlink(path)
		case 0:
			crc.Reset()
			err = copyFile(crc, path, buffer)
			content = fmt.Sprint(info.Size(), crc.Sum32())
		}
		_, _ = fmt.Fprintf(listing, "%q %o %q\n", path[len(dir):], info.Mode(), content)
		return err
	})
	return fmt.Sprintf("%x\n", listing.Sum(nil)), err
}

func copyFile(to io.Writer, path string, buffer []byte) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	// Hiding the file's WriteTo makes CopyBuffer use the buffer.
	_, err = io.CopyBuffer(to, struct{ io.Reader }{file}, buffer)
	return err
}

// HashFiles stands, among the inputs of a Key, for the names and contents of a small tree of files.
func HashFiles(files fs.FS) (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(files, ".", func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		_, _ = fmt.Fprintf(hash, "%q %q\n", path, content)
		return err
	})
	return fmt.Sprintf("%x", hash.Sum(nil)), err
}
