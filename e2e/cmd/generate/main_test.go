package main

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	g := NewWithT(t)
	t.Chdir("../../..")
	for _, output := range outputs {
		content, err := output.generate()
		g.Expect(err).NotTo(HaveOccurred())
		g.Expect(os.ReadFile(output.path)).To(Equal(content), "%s is out of date: run make generate", output.path)
	}
}
