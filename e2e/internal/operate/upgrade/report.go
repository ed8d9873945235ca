package upgrade

import (
	"fmt"

	"argohealth/e2e/internal/base/exit"
)

// Report is the result of `argohealth diff`. It has a Summary and Objects if objects were given, and else an Overview.
type Report struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Configuration names where the overrides came from.
	Configuration string `json:"configuration"`
	*Overview
	Summary *Summary `json:"summary,omitempty"`
	Objects []Object `json:"objects,omitzero"`
}

// Summary counts the objects by outcome.
type Summary struct {
	StatusChanges  int `json:"statusChanges"`
	MessageChanges int `json:"messageChanges"`
	Unchanged      int `json:"unchanged"`
	NotKnown       int `json:"notKnown"`
}

// ReportOverview reports on the releases themselves.
func (u *Upgrade) ReportOverview(configuration string) Report {
	return Report{From: u.from.version, To: u.to.version, Configuration: configuration, Overview: new(u.Overview())}
}

// ReportObjects reports on objects that have been compared.
func (u *Upgrade) ReportObjects(configuration string, objects []Object) Report {
	count := map[Outcome]int{}
	for _, object := range objects {
		count[object.Outcome]++
	}
	return Report{
		From: u.from.version, To: u.to.version, Configuration: configuration, Objects: append([]Object{}, objects...),
		Summary: &Summary{count[StatusChanges], count[MessageChanges], count[Unchanged], count[NotKnown]},
	}
}

// Verdict is nil only if no object's status changes, and that is known. An overview has no verdict.
func (r Report) Verdict() error {
	switch {
	case r.Summary == nil:
	case r.Summary.StatusChanges > 0:
		return exit.NotConformantf("the status of %s changes", counted(r.Summary.StatusChanges))
	case r.Summary.NotKnown > 0:
		return fmt.Errorf("no verdict: the answer for %s is not known", counted(r.Summary.NotKnown))
	}
	return nil
}

func counted(objects int) string {
	if objects == 1 {
		return "1 object"
	}
	return fmt.Sprintf("%d objects", objects)
}
