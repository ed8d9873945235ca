package explore

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"argohealth/e2e/internal/argo/luatrace"
)

// change is one step away from an input: edits, or else another time on the clock.
type change struct {
	edits []Edit
	clock time.Time
	// key is the same for equal changes.
	key string
}

// proposer lists the changes that could make a script take another path on one input.
type proposer struct {
	domain  Domain
	from    Input
	trace   *luatrace.Trace
	changes []change
	seen    map[string]bool
}

func propose(domain Domain, from Input, trace *luatrace.Trace) []change {
	p := &proposer{domain: domain, from: from, trace: trace, seen: map[string]bool{}}
	for _, path := range trace.Fields {
		p.vary(path)
	}
	for _, comparison := range trace.Comparisons {
		p.solve(comparison)
	}
	if trace.ReadsClock {
		p.varyClock()
	}
	return p.changes
}

func (p *proposer) set(path luatrace.Path, value any) {
	key := fmt.Sprintf("%s=%#v", path, value)
	if !p.seen[key] && !reflect.DeepEqual(Get(p.from.Object, path), value) {
		p.seen[key], p.changes = true, append(p.changes, change{edits: []Edit{{path, value}}, key: key})
	}
}

func (p *proposer) setClock(times ...time.Time) {
	for _, at := range times {
		if key := at.String(); !p.seen[key] && at.Unix() > 0 {
			p.seen[key], p.changes = true, append(p.changes, change{clock: at, key: key})
		}
	}
}

// value is the field as it is, or as it could be.
func (p *proposer) value(path luatrace.Path) any {
	if current := Get(p.from.Object, path); current != nil {
		return current
	}
	return p.domain.Example(path)
}

// vary makes the changes that need no comparison to suggest them.
func (p *proposer) vary(path luatrace.Path) {
	p.set(path, nil)
	p.set(path, p.value(path))
	switch value := p.value(path).(type) {
	case bool:
		p.set(path, !value)
	case int64:
		p.set(path, int64(0))
		p.set(path, value+1)
	case string:
		if _, err := time.Parse(time.RFC3339, value); err == nil {
			p.set(path, p.from.Clock.UTC().Format(time.RFC3339))
			p.set(path, p.from.Clock.AddDate(-3, 0, 0).UTC().Format(time.RFC3339))
		}
		if _, err := resource.ParseQuantity(value); err == nil {
			for _, form := range []string{"500m", "1500M", "512Mi", "2Gi", "1Ti"} {
				p.set(path, form)
			}
		}
	case []any:
		reversed := slices.Clone(value)
		slices.Reverse(reversed)
		p.set(path, reversed)
		// A script may look only at the first or the last few items.
		for _, count := range []int{1, 8} {
			padding := slices.Repeat([]any{p.domain.Example(path.To(luatrace.Step{}))}, count)
			p.set(path, slices.Concat(value, padding))
			p.set(path, slices.Concat(padding, value))
		}
	}
}

// varyClock goes through a day, a week, a month and a year, and then far ahead.
func (p *proposer) varyClock() {
	for i := 1; i < 31; i++ {
		p.setClock(p.from.Clock.Add(time.Duration(i)*61*time.Minute), p.from.Clock.AddDate(0, 0, i))
		if i <= 12 {
			p.setClock(p.from.Clock.AddDate(0, i, 0))
		}
	}
	p.setClock(p.from.Clock.AddDate(30, 0, 0))
}

func (p *proposer) solve(c luatrace.Comparison) {
	if len(c.Origins) == 0 {
		// The script has counted something, and it is not known what.
		for _, path := range p.trace.Fields {
			p.resize(path, c, false)
		}
	}
	p.decompose(c)
	for _, origin := range c.Origins {
		if origin.Aspect == luatrace.Clock {
			p.setClock(timesFor(p.from.Clock, c)...)
			continue
		}
		switch path := p.trace.Fields[origin.Field]; origin.Aspect {
		case luatrace.Length:
			p.resize(path, c, true)
		case luatrace.Key:
			for _, key := range valuesFor(path[len(path)-1].Key, c, origin.Computed) {
				if name, _ := key.(string); name != "" {
					p.set(path[:len(path)-1].To(luatrace.Step{Key: name}), p.value(path))
				}
			}
		default:
			current := p.value(path)
			for _, value := range valuesFor(current, c, origin.Computed) {
				if value := like(current, value); value != nil {
					p.set(path, value)
				}
			}
			// Where a text is absent, any number is as good a guess as the example.
			if _, isNumber := c.Other.(float64); isNumber && Get(p.from.Object, path) == nil {
				for _, number := range numbersFor(0, c, false) {
					p.set(path, like(current, number))
				}
			}
		}
	}
}

// resize gives a list or a map more items, like its first or its last, so that a count reaches the compared number.
func (p *proposer) resize(path luatrace.Path, c luatrace.Comparison, isLength bool) {
	limit, isNumber := c.Other.(float64)
	counted, _ := c.Value.(float64)
	value := Get(p.from.Object, path)
	if isLength {
		value = p.value(path)
	}
	// Most numbers are no counts, and a first item is tried in any case.
	if !isNumber || limit < counted || limit >= maxItems || !isLength && (limit < 1 || counted < 0) {
		return
	}
	for more := int(limit - counted); more <= int(limit-counted)+1; more++ {
		switch value := value.(type) {
		case []any:
			for _, i := range []int{0, len(value) - 1} {
				if len(value) > 0 {
					p.set(path, slices.Concat(value, slices.Repeat(value[i:i+1], more)))
				}
			}
		case Object:
			larger := maps.Clone(value)
			for i := range more {
				key := fmt.Sprint("example-", i)
				larger[key] = p.domain.Example(path.To(luatrace.Step{Key: key}))
			}
			if larger["example-0"] != nil {
				p.set(path, larger)
			}
		}
	}
}
