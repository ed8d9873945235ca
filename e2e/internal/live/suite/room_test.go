package suite

import (
	"strings"
	"testing"
	"testing/synctest"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/progress"
	"argohealth/e2e/internal/infra/capacity"
	"argohealth/e2e/internal/live/driver"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/e2e/internal/model/workload"
)

func shippedByName(t *testing.T) map[string]scenario.Scenario {
	all, err := scenario.Shipped(workload.Defaults())
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	byName := map[string]scenario.Scenario{}
	for _, s := range all {
		byName[s.Name] = s
	}
	return byName
}

func TestAScenarioIsWeighedByItsPods(t *testing.T) {
	shipped := shippedByName(t)
	for name, pods := range map[string]int{
		"session-lifecycle": 1, "worker-replacement": 2, "verify-right-installation": 3, "same-as-built-in": 9,
	} {
		NewWithT(t).Expect(podsOf(shipped[name])).To(Equal(pods), name)
	}
}

func TestScenariosTakeTurnsInASmallRoomAndTheRunSaysWhy(t *testing.T) {
	large := shippedByName(t)["same-as-built-in"]
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		var said strings.Builder
		small := newRoom(progress.New(&said), capacity.Room{Pods: 12, Bound: "it is small"},
			[]driver.Resolved{{Scenario: large}, {Scenario: large}})
		g.Expect(said.String()).To(ContainSubstring("12 Pods at a time, because it is small"))
		leave, second := small.enter(large), make(chan func(), 1)
		go func() { second <- small.enter(large) }()
		synctest.Wait()
		g.Expect(second).To(BeEmpty())
		leave()
		synctest.Wait()
		g.Expect(second).To(HaveLen(1))
	})
}

func TestNodeMemoryIsAKubernetesQuantity(t *testing.T) {
	g := NewWithT(t)
	for text, bytes := range map[string]int64{"": 0, "2Gi": 2 << 30, "1.5Gi": 3 << 29, "2G": 2e9} {
		g.Expect(parseNodeMemory(text)).To(Equal(bytes), text)
	}
	for _, text := range []string{"2GB", "2048", "2048m", "0", "-2Gi", "9e30", "$(id)"} {
		_, err := parseNodeMemory(text)
		g.Expect(exit.CodeOf(err)).To(Equal(exit.BadInput), text)
	}
}
