package configlease_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/live/configlease"
	"argohealth/e2e/internal/model/scenario"
	"argohealth/lua"
)

func numbered(n int) configlease.Config {
	return configlease.Config{Data: map[string]string{"number": strconv.Itoa(n)}}
}

func TestTheConfigurationNeverChangesUnderALease(t *testing.T) {
	for seed := range uint64(20) {
		synctest.Test(t, func(t *testing.T) {
			g := NewWithT(t)
			ctx, abort := context.WithCancelCause(t.Context())
			defer abort(nil)
			var live sync.Map
			live.Store("number", "0")
			scheduler := configlease.NewScheduler(ctx, abort, numbered(0),
				func(_ context.Context, config configlease.Config) error {
					live.Store("number", "changing")
					time.Sleep(time.Second)
					live.Store("number", config.Data["number"])
					return nil
				})
			var scenarios sync.WaitGroup
			for i := range uint64(30) {
				random := rand.New(rand.NewPCG(seed, i))
				scenarios.Go(func() {
					acquire := scheduler.Acquire
					for range 1 + random.IntN(4) {
						config := numbered(random.IntN(5))
						lease, err := acquire(config)
						g.Expect(err).NotTo(HaveOccurred())
						for range 2 {
							number, _ := live.Load("number")
							g.Expect(number).To(Equal(config.Data["number"]))
							time.Sleep(time.Duration(random.IntN(3000)) * time.Millisecond)
						}
						g.Expect(lease.Lifetime.Err()).To(Succeed())
						acquire = scheduler.Exchange
					}
					scheduler.Release()
				})
			}
			scenarios.Wait()
		})
	}
}

func TestScenariosThatNeedOneConfigurationShareOneChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		ctx, abort := context.WithCancelCause(t.Context())
		defer abort(nil)
		var applied []string
		scheduler := configlease.NewScheduler(ctx, abort, numbered(0),
			func(_ context.Context, config configlease.Config) error {
				applied = append(applied, config.Data["number"])
				return nil
			})
		var scenarios sync.WaitGroup
		for _, detour := range []int{1, 2, 2, 1, 2} {
			first, err := scheduler.Acquire(numbered(0))
			g.Expect(err).NotTo(HaveOccurred())
			scenarios.Go(func() {
				time.Sleep(time.Second)
				g.Expect(scheduler.Exchange(numbered(detour))).Error().NotTo(HaveOccurred())
				g.Expect(first.Lifetime.Err()).To(HaveOccurred())
				last, err := scheduler.Exchange(numbered(0))
				g.Expect(err).NotTo(HaveOccurred())
				g.Expect(last.Epoch).NotTo(Equal(first.Epoch))
				scheduler.Release()
			})
		}
		scenarios.Wait()
		g.Expect(applied).To(Equal([]string{"2", "1", "0"}))
	})
}

func TestAnUnprovedConfigurationIsNeverLeased(t *testing.T) {
	ctx, abort := context.WithCancelCause(t.Context())
	defer abort(nil)
	unproved := errors.New("no canary")
	scheduler := configlease.NewScheduler(ctx, abort, numbered(0), func(context.Context, configlease.Config) error {
		return unproved
	})
	NewWithT(t).Expect(scheduler.Acquire(numbered(1))).Error().To(MatchError(unproved))
}

func TestResolve(t *testing.T) {
	g := NewWithT(t)
	const theirs = `return { status = "Healthy" }`
	resolve := func(setup scenario.Setup) configlease.Config {
		config, err := configlease.Resolve(setup, theirs)
		g.Expect(err).NotTo(HaveOccurred())
		return config
	}
	g.Expect(resolve(scenario.Setup{}).Data).To(Equal(map[string]string{
		argocm.PodKey: theirs, argocm.PodOpenLibsKey: "true", argocm.TrackingKey: "annotation",
	}))
	g.Expect(resolve(scenario.Setup{PodCheck: scenario.ShippedCheck}).Data).
		To(HaveKeyWithValue(argocm.PodKey, lua.PodHealth))
	g.Expect(resolve(scenario.Setup{PodCheck: scenario.NoCheck}).Data).To(BeEmpty())
	g.Expect(resolve(scenario.Setup{Set: map[string]string{argocm.PodOpenLibsKey: "yes"}}).Broken).To(HaveOccurred())

	legacy := resolve(scenario.Setup{PodCheck: scenario.NoCheck, Set: map[string]string{
		"resource.customizations": "Pod:\n  health.lua: |\n    ${lua:pod}\n",
	}})
	evaluator, err := evaluate.New(legacy.Data)
	g.Expect(err).NotTo(HaveOccurred())
	script, _, _ := evaluator.PodCheck()
	g.Expect(script).To(Equal(lua.PodHealth))

	g.Expect(configlease.Resolve(scenario.Setup{Set: map[string]string{"k": "${lua:ingres}"}}, theirs)).Error().
		To(MatchError(ContainSubstring(`"ingres"`)))
}
