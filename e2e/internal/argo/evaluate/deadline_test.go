package evaluate_test

import (
	"testing"
	"time"

	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"

	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/model/podstate"
)

func TestArgosOwnDeadlineIsToldFromAnyOther(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	_, err := argolua.VM{}.ExecuteHealthLua(podstate.Unstructured(&corev1.Pod{}), "while true do end")
	g.Expect(err).To(HaveOccurred())
	g.Expect(evaluate.MissedDeadline(err.Error())).To(BeTrue(), err.Error())
	g.Expect(evaluate.MissedDeadline("failed to pull image: context deadline exceeded")).To(BeFalse())
	g.Expect(evaluate.MissedDeadline("<string>:4: attempt to index a non-table object(nil)")).To(BeFalse())
}

func TestOnlyAScriptThatAnswersInTimeIsClearedOfAMissedDeadline(t *testing.T) {
	t.Parallel()
	g, pod := NewWithT(t), podstate.Unstructured(&corev1.Pod{})
	quick := evaluate.ForPodCheck(`return {status = "Healthy"}`, false)
	g.Expect(quick.AnswersWithin(time.Hour, pod)).To(BeTrue())
	g.Expect(quick.AnswersWithin(0, pod)).To(BeFalse())
	for _, script := range []string{
		`while true do end`,
		`error("context deadline exceeded")`,
		`return {status = "Unknown", message = "<string>:1: context deadline exceeded"}`,
		`while os.time() < 1002 do end return {status = "Healthy"}`,
	} {
		g.Expect(evaluate.ForPodCheck(script, false).At(time.Unix(1000, 0)).AnswersWithin(time.Hour, pod)).
			To(BeFalse(), script)
	}
}
