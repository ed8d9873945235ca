package capacity_test

import (
	"regexp"
	"strconv"
	"testing"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/infra/capacity"
)

const gibibyte = 1024 * capacity.MiB

func TestTheLowestLimitDecides(t *testing.T) {
	g := NewWithT(t)
	unlimited, err := capacity.Limits{}.Room(2)
	g.Expect(err).NotTo(HaveOccurred())
	for bound, limits := range map[string]capacity.Limits{
		"^$":                 {MachineMemory: 64 * gibibyte, InotifyInstances: 8192},
		"128 inotify":        {MachineMemory: 16 * gibibyte, InotifyInstances: 128, Keys: 200},
		"200 keyrings":       {MachineMemory: 16 * gibibyte, InotifyInstances: 8192, Keys: 200},
		"machine .*2048 MiB": {MachineMemory: 2 * gibibyte, InotifyInstances: 8192},
		"node .*2048 MiB":    {MachineMemory: 16 * gibibyte, NodeMemory: 2 * gibibyte},
	} {
		room, err := limits.Room(2)
		g.Expect(err).NotTo(HaveOccurred(), bound)
		g.Expect(room.Bound).To(MatchRegexp(bound))
		g.Expect(room.Pods < unlimited.Pods).To(Equal(room.Bound != ""), bound)
		g.Expect(room.Pods).To(BeNumerically(">=", 2), bound)
	}
}

func TestARefusalGivesTheRemedyAndExactlyTheFigureThatIsEnough(t *testing.T) {
	for remedy, limited := range map[string]func(int64) capacity.Limits{
		"--node-memory":       func(n int64) capacity.Limits { return capacity.Limits{NodeMemory: n << 20} },
		"colima start":        func(n int64) capacity.Limits { return capacity.Limits{MachineMemory: n << 20} },
		"max_user_instances":  func(n int64) capacity.Limits { return capacity.Limits{InotifyInstances: n} },
		"kernel.keys.maxkeys": func(n int64) capacity.Limits { return capacity.Limits{Keys: n} },
	} {
		t.Run(remedy, func(t *testing.T) {
			g := NewWithT(t)
			const pods = 9
			_, err := limited(10).Room(pods)
			g.Expect(err).To(MatchError(ContainSubstring(remedy)))
			figure := regexp.MustCompile(`needs (\d+)`).FindStringSubmatch(err.Error())
			g.Expect(figure).NotTo(BeNil())
			need, _ := strconv.ParseInt(figure[1], 10, 64)
			g.Expect(limited(need).Room(pods)).To(HaveField("Pods", pods))
			_, err = limited(need - 1).Room(pods)
			g.Expect(err).To(HaveOccurred())
		})
	}
}
