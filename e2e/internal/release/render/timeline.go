package render

import (
	"cmp"
	"slices"

	"argohealth/e2e/internal/model/report"
)

// chart is a scenario's timeline. Every position is a percentage of its width.
type chart struct {
	Tracks []track
	Ticks  []tick
}

// track is one object: its state in Kubernetes, over its health in Argo.
type track struct {
	Subject        string
	States, Health []span
	Lags           []lag
}

type span struct {
	X, Width    float64
	Label, Note string
}

// lag joins a change in Kubernetes to its arrival in Argo's tree.
type lag struct {
	From, To float64
	Millis   int64
	// Crowded is set if the next lag would run through this one's label.
	Crowded bool
}

type tick struct {
	X     float64
	Label string
}

// change is the start of a span.
type change struct {
	at          int64
	label, note string
}

type axis struct{ start, length int64 }

func (a axis) x(millis int64) float64 {
	return float64((millis-a.start)*10000/a.length) / 100
}

func newChart(timeline []report.Moment) chart {
	if len(timeline) == 0 {
		return chart{}
	}
	timeline = slices.Clone(timeline)
	slices.SortStableFunc(timeline, func(a, b report.Moment) int { return cmp.Compare(a.AtMillis, b.AtMillis) })
	a := newAxis(timeline)

	var subjects []string
	moments := map[string][]report.Moment{}
	for _, m := range timeline {
		if moments[m.Subject] == nil {
			subjects = append(subjects, m.Subject)
		}
		moments[m.Subject] = append(moments[m.Subject], m)
	}
	var c chart
	for _, subject := range subjects {
		c.Tracks = append(c.Tracks, newTrack(a, moments[subject]))
	}
	c.Ticks = a.ticks()
	return c
}

// ticks marks round times since the start of the run, at most ten of them.
func (a axis) ticks() (ticks []tick) {
	step := int64(100)
	for i := 0; a.length/step >= 10; i++ {
		step *= []int64{5, 2}[i%2]
	}
	for i := range a.length / step {
		at := (a.start/step + 1 + i) * step
		ticks = append(ticks, tick{X: a.x(at), Label: millis(at)})
	}
	return ticks
}

func millis(ms int64) string { return seconds(float64(ms) / 1000) }

func newAxis(timeline []report.Moment) axis {
	start, end := timeline[0].AtMillis, timeline[len(timeline)-1].AtMillis
	for _, m := range timeline {
		if m.LagMillis != nil {
			start, end = min(start, m.AtMillis+*m.LagMillis), max(end, m.AtMillis+*m.LagMillis)
		}
	}
	// The last state has no end, so it is given room for its label.
	return axis{start: start, length: max((end-start)*8/7, 500)}
}

func newTrack(a axis, moments []report.Moment) track {
	t := track{Subject: moments[0].Subject}
	var states, health []change
	answered := false
	for _, m := range moments {
		if len(states) == 0 || states[len(states)-1].label != m.State {
			states = append(states, change{m.AtMillis, m.State, "resourceVersion " + m.ResourceVersion})
			answered = false
		}
		if m.LagMillis == nil {
			continue
		}
		shown := change{m.AtMillis + *m.LagMillis, cmp.Or(m.Health, "no health"), m.Message}
		changed := len(health) == 0 || health[len(health)-1].label != shown.label
		if changed {
			health = append(health, shown)
		}
		if changed || !answered {
			t.Lags = append(t.Lags, lag{From: a.x(m.AtMillis), To: a.x(shown.at), Millis: *m.LagMillis})
		}
		answered = true
	}
	const labelWidth = 5
	for i := 1; i < len(t.Lags); i++ {
		t.Lags[i-1].Crowded = min(t.Lags[i].From, t.Lags[i].To)-t.Lags[i-1].To < labelWidth
	}
	t.States, t.Health = spans(a, states), spans(a, health)
	return t
}

func spans(a axis, changes []change) []span {
	result := make([]span, len(changes))
	for i, c := range changes {
		end := a.start + a.length
		if i+1 < len(changes) {
			end = changes[i+1].at
		}
		// A flash of the wrong health must show, however brief it was.
		const thinnest = 0.3
		result[i] = span{X: a.x(c.at), Width: max(a.x(a.start+end-c.at), thinnest), Label: c.label, Note: c.note}
	}
	return result
}
