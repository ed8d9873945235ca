package images

import (
	"os"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/mod/modfile"
)

// If one of them differs, a first run compiles client-go a second time.
func TestCoreDNSHasTheSuitesVersionsOfItsLibraries(t *testing.T) {
	g := NewWithT(t)
	text, err := os.ReadFile("../../../../go.mod")
	g.Expect(err).NotTo(HaveOccurred())
	suite, err := modfile.Parse("go.mod", text, nil)
	g.Expect(err).NotTo(HaveOccurred())
	coreDNS, err := modfile.Parse(coreDNSLibrariesFile, []byte(embedded(coreDNSLibrariesFile)), nil)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(coreDNS.Require).NotTo(BeEmpty())
	for _, library := range coreDNS.Require {
		g.Expect(suite.Require).To(ContainElement(HaveField("Mod", library.Mod)))
	}
}
