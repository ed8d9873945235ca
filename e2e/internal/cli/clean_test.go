package cli

import (
	"io"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/infra/ownership"
)

func TestCleanRemovesKeptClustersButNoLiveOne(t *testing.T) {
	g := NewWithT(t)
	root := t.TempDir()
	t.Setenv("ARGOHEALTH_CACHE", root)
	kept, err := ownership.New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(kept.Keep("print")).To(Succeed())
	live, err := ownership.New(t.Context(), root)
	g.Expect(err).NotTo(HaveOccurred())

	for _, want := range []string{"removed " + kept.Name + "\n", "no cluster to remove\n"} {
		var out strings.Builder
		g.Expect(Execute(t.Context(), []string{"clean"}, nil, &out, io.Discard)).To(Equal(exit.Conformant))
		g.Expect(out.String()).To(Equal(want))
	}
	g.Expect(live.Dir).To(BeADirectory())
	g.Expect(live.Remove()).To(Succeed())
}
