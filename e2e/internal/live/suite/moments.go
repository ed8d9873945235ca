package suite

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"argohealth/e2e/internal/model/report"
	"argohealth/e2e/internal/model/timeline"
)

// moments lays a timeline out for the report. What happened before the
// scenario started, as a pooled worker's creation did, counts from that start.
func moments(t timeline.Timeline, runStarted, scenarioStarted time.Time) []report.Moment {
	var all []report.Moment
	for _, name := range slices.Sorted(maps.Keys(t.Subjects)) {
		subject := t.Subjects[name]
		for _, version := range subject.Versions {
			moment := report.Moment{
				Subject:         name,
				ResourceVersion: strconv.FormatUint(uint64(version.Revision), 10),
				State:           version.Describe(),
			}
			since, shown := latest(version.At, scenarioStarted), false
			for _, sighting := range subject.Sightings {
				if sighting.Revision != version.Revision || !t.Held(sighting.Epoch) {
					continue
				}
				// An answer can follow a change of configuration instead of a change of the object.
				since = latest(since, sighting.Epoch.Began)
				moment.AtMillis, moment.LagMillis = since.Sub(runStarted).Milliseconds(),
					new(max(0, sighting.At.Sub(since).Milliseconds()))
				moment.Health, moment.Message = string(sighting.Health), sighting.Message
				if sighting.Stalled {
					moment.Message += " (not counted: the machine stalled, since the script is quick on this object)"
				}
				all, shown = append(all, moment), true
			}
			if !shown {
				moment.AtMillis = since.Sub(runStarted).Milliseconds()
				all = append(all, moment)
			}
		}
	}
	return all
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
