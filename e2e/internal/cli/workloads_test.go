package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/model/workload"
)

func TestWhatConfigPrintsPassesCheckForTheSameWorkloadsAlone(t *testing.T) {
	for _, flags := range []string{
		"--worker-label spark-role=driver", "--workload " + strings.Join(workload.Names(), ","),
	} {
		g, file := NewWithT(t), filepath.Join(t.TempDir(), "argocd-cm.yaml")
		_, printed, _ := runConfig(t, emptyConfigMap, append(strings.Fields(flags), "--merge", "-")...)
		g.Expect(os.WriteFile(file, []byte(printed), 0o600)).To(Succeed())
		check := func(flags string) (exit.Code, string) {
			var output strings.Builder
			args := append([]string{"check", "--strict", "--argocd-cm", file}, strings.Fields(flags)...)
			return Execute(t.Context(), args, nil, &output, &output), output.String()
		}
		code, output := check(flags)
		g.Expect(code).To(Equal(exit.Conformant), output)
		g.Expect(output).To(ContainSubstring("status and message"))
		code, output = check("")
		g.Expect(code).To(Equal(exit.NotConformant))
		g.Expect(output).To(ContainSubstring("may be for other workers"))
	}
}

const emptyConfigMap = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: argocd-cm\n"

func TestAMergeKeepsTheInstalledWorkloadsUnlessToldOtherwise(t *testing.T) {
	for _, flags := range []string{"--worker-label a=b", "--workload bridge,arc --worker-label c"} {
		g := NewWithT(t)
		_, installed, _ := runConfig(t, emptyConfigMap, append(strings.Fields(flags), "--merge", "-")...)
		_, again, _ := runConfig(t, installed, "--merge", "-")
		g.Expect(again).To(And(Equal(installed), ContainSubstring("argohealth worker rules")))

		_, replaced, notices := runConfig(t, installed, "--merge", "-", "--workload", "flink")
		g.Expect(replaced).To(And(ContainSubstring("taskmanager"), Not(ContainSubstring("bridge.role"))))
		g.Expect(notices).To(ContainSubstring("are now flink"))
	}
}
