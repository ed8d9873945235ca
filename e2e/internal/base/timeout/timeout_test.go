package timeout_test

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/timeout"
)

func TestALimitIsStretched(t *testing.T) {
	for scale, want := range map[string]time.Duration{"": time.Minute, "2.5": 150 * time.Second, "60": time.Hour} {
		t.Setenv(timeout.Variable, scale)
		NewWithT(t).Expect(timeout.Scaled(time.Minute)).To(Equal(want), scale)
	}
}

func TestAFactorThatWouldShortenOrOverflowIsBadInput(t *testing.T) {
	g := NewWithT(t)
	for _, scale := range []string{"0", "0.5", "-2", "NaN", "Inf", "1e30", "2m"} {
		t.Setenv(timeout.Variable, scale)
		_, err := timeout.Scale()
		g.Expect(err).To(MatchError(ContainSubstring(timeout.Variable)), scale)
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput))
	}
}
