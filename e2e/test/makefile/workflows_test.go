package makefile_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"
)

type workflow struct {
	Jobs map[string]struct {
		Steps []struct{ Uses, Run string }
	}
}

var makeCommand = regexp.MustCompile(`\bmake ([-\w ]+)`)

func TestNoNightlyJobCompilesAgainOrPullsWithoutTheCache(t *testing.T) {
	g, commands := NewWithT(t), 0
	for _, file := range []string{"matrix.yaml", "nightly.yaml"} {
		text, err := os.ReadFile("../../../.github/workflows/" + file)
		g.Expect(err).NotTo(HaveOccurred())
		var parsed workflow
		g.Expect(yaml.Unmarshal(text, &parsed)).To(Succeed())
		for name, job := range parsed.Jobs {
			var earlier []string
			for _, step := range job.Steps {
				earlier = append(earlier, step.Uses)
				command := makeCommand.FindString(step.Run)
				if command == "" {
					continue
				}
				commands++
				words := strings.Fields(regexp.MustCompile(` [A-Z_]+$`).ReplaceAllString(command, ""))
				recipe, err := runMake(t, nil, append([]string{"--dry-run"}, words[1:]...)...)
				g.Expect(recipe, err).NotTo(ContainElement(ContainSubstring(".ci/build")), name)
				// A Go test cannot be had prebuilt.
				script := strings.Join(recipe, "\n")
				isLiveTest := strings.Contains(script, "go test -tags e2e")
				if !isLiveTest {
					g.Expect(earlier).To(ContainElement("./.github/actions/prebuilt"), name)
				}
				if isLiveTest || strings.Contains(script, "argohealth run") {
					g.Expect(earlier).To(ContainElement("./.github/actions/image-cache"), name)
				}
			}
		}
	}
	g.Expect(commands).To(BeNumerically(">", 0))
	g.Expect(runMake(t, nil, "--dry-run", "e2e")).To(ContainElement(ContainSubstring(".ci/build")))
}
