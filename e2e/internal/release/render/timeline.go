package render

import (
	"cmp"
	"slices"

	"argohealth/e2e/internal/model/report"
)

// moment is one line of a timeline, with the step that found fault with it, if one did.
type moment struct {
	report.Moment
	Fault *report.Step
}

// chart is a scenario's timeline. Every position is a percentage of its width.
type chart struct {
	Tracks []track
	Ticks  []tick
}

// track is one object. Each of its states has a row, since no name fits in a bar that lasts some milliseconds.
type track struct {
	Subject string
	Rows    []chartRow
}

// chartRow is a state in Kubernetes and Argo's answer to it. A further answer to the same state has a row without one.
type chartRow struct {
	State    string
	StateBar *bar
	// Answer and HealthBar are nil if Argo never showed the state.
	Answer    *moment
	HealthBar *bar
}

type bar struct{ X, Width float64 }

type tick struct {
	X     float64
	Label string
}

type axis struct{ start, length int64 }

func newMoments(result report.Result) []moment {
	type place struct {
		subject string
		answer  report.Answer
	}
	faults := map[place]*report.Step{}
	for i, step := range result.Steps {
		for _, answer := range step.Faults {
			if at := (place{step.Subject, answer}); step.IsWrong() || faults[at] == nil {
				faults[at] = &result.Steps[i]
			}
		}
	}
	moments := make([]moment, len(result.Timeline))
	answers := map[place]int{}
	for i, m := range result.Timeline {
		moments[i].Moment = m
		if version := (place{m.Subject, report.Answer{ResourceVersion: m.ResourceVersion}}); m.LagMillis != nil {
			this := version
			this.answer.Earlier = answers[version]
			moments[i].Fault = faults[this]
			answers[version]++
		}
	}
	return moments
}

// Verdict is that of the moment's fault, or empty.
func (m moment) Verdict() string {
	if m.Fault == nil {
		return ""
	}
	return verdict(*m.Fault)
}

// Complaint says what was expected in place of the answer.
func (m moment) Complaint() string {
	switch {
	case m.Fault == nil:
		return ""
	case m.Fault.Mismatch != "":
		return "expected another " + m.Fault.Mismatch
	default:
		return "expected " + m.Fault.Expected
	}
}

func (m moment) shownAt() int64 { return m.AtMillis + *m.LagMillis }

func newChart(result report.Result) chart {
	timeline := newMoments(result)
	if len(timeline) == 0 {
		return chart{}
	}
	slices.SortStableFunc(timeline, func(a, b moment) int { return cmp.Compare(a.AtMillis, b.AtMillis) })
	a := newAxis(timeline)

	var subjects []string
	moments := map[string][]moment{}
	for _, m := range timeline {
		if moments[m.Subject] == nil {
			subjects = append(subjects, m.Subject)
		}
		moments[m.Subject] = append(moments[m.Subject], m)
	}
	c := chart{Ticks: a.ticks()}
	for _, subject := range subjects {
		c.Tracks = append(c.Tracks, track{subject, newRows(a, moments[subject])})
	}
	return c
}

func newRows(a axis, moments []moment) (rows []chartRow) {
	var state, health *bar
	// Each bar lasts until the next of its kind begins.
	follow := func(previous *bar, at int64) *bar {
		if previous != nil {
			previous.Width = a.x(at) - previous.X
		}
		return &bar{X: a.x(at), Width: 100 - a.x(at)}
	}
	for i, m := range moments {
		if i == 0 || m.State != moments[i-1].State {
			state = follow(state, m.AtMillis)
			rows = append(rows, chartRow{State: m.State, StateBar: state})
		}
		if m.LagMillis == nil {
			continue
		}
		if last := rows[len(rows)-1].Answer; last != nil {
			if m.Health == last.Health && (m.Fault == nil || m.Fault == last.Fault) {
				continue
			}
			rows = append(rows, chartRow{})
		}
		health = follow(health, m.shownAt())
		rows[len(rows)-1].Answer, rows[len(rows)-1].HealthBar = &m, health
	}
	return rows
}

func newAxis(timeline []moment) axis {
	start, end := timeline[0].AtMillis, timeline[len(timeline)-1].AtMillis
	for _, m := range timeline {
		if m.LagMillis != nil {
			start, end = min(start, m.shownAt()), max(end, m.shownAt())
		}
	}
	// The last state has no end, so it is given some room.
	return axis{start: start, length: max((end-start)*8/7, 500)}
}

func (a axis) x(millis int64) float64 {
	return float64((millis-a.start)*10000/a.length) / 100
}

// ticks marks round times since the start of the run: few enough, and far enough from the end, to fit on a phone.
func (a axis) ticks() (ticks []tick) {
	step := int64(100)
	for i := 0; a.length/step >= 6; i++ {
		step = step * []int64{4, 5, 4}[i%3] / 2
	}
	for i := range a.length / step {
		if at := (a.start/step + 1 + i) * step; a.x(at) < 85 {
			ticks = append(ticks, tick{X: a.x(at), Label: millis(at)})
		}
	}
	return ticks
}

func millis(ms int64) string { return seconds(float64(ms) / 1000) }
