package evaluate_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/base/exit"
)

// The first batch is slow, and ends in a timeout. The second fails at once, and must not take its place.
func TestStreamReturnsTheFirstErrorInOrder(t *testing.T) {
	const script = `for i = 1, 1e5 do end while obj.metadata.name == "last" do end return {status = "Healthy"}`
	const pod = "- {apiVersion: v1, kind: Pod, metadata: {name: %s}}\n"
	objects := "apiVersion: v1\nkind: List\nitems:\n" + strings.Repeat(fmt.Sprintf(pod, "slow"), 50) +
		fmt.Sprintf(pod, "last") + "---\nnot an object\n"
	_, err := evaluate.ForPodCheck(script, true).Stream(t.Context(), "objects", strings.NewReader(objects))
	NewWithT(t).Expect(exit.CodeOf(err)).To(Equal(exit.NotConformant), "%v", err)
}
