package verify

import (
	"fmt"
	"slices"
)

func (e examination) examineWorkers(d *Diagnosis, pods []*pod) {
	members := slices.DeleteFunc(slices.Clone(pods), func(p *pod) bool { return !p.isMember })
	var unlabelled, unprobed, partlyProbed []string
	for _, p := range members {
		if len(p.missing) > 0 {
			unlabelled = append(unlabelled, fmt.Sprintf("%s lacks %s", p.id(), p.missing))
		}
		switch container := p.workload.MainContainer(p.Pod); {
		case p.isOver(), !p.workload.ReadinessProbe:
		case container.ReadinessProbe == nil:
			unprobed = append(unprobed, p.id())
		case container.StartupProbe == nil || container.LivenessProbe == nil:
			partlyProbed = append(partlyProbed, p.id())
		}
	}
	const replace = " An upgrade leaves existing workers as they are: let them turn over, or delete them one at a time."
	if len(unlabelled) > 0 {
		d.find(MissingWorkerLabel,
			fmt.Sprintf("The check does not take these for workers, so they stay Progressing: %s.", some(unlabelled)),
			fmt.Sprintf(
				"Workers need the labels of %s. Upgrade what makes them, and look for a policy that strips labels.%s",
				e.workloads, replace))
	}
	if len(unprobed) > 0 {
		d.find(NoProbes, fmt.Sprintf(
			"Without a readiness probe these look Ready and Healthy while they start or drain: %s.", some(unprobed)),
			"Give the main container startup, readiness and liveness probes, in the chart or the Pod template. "+
				"If the first container is a sidecar, name the main one in a workload file."+replace)
	}
	if len(partlyProbed) > 0 {
		d.notef("These workers lack a startup or a liveness probe: %s.", some(partlyProbed))
	}
	e.examinePools(d, members)
}
