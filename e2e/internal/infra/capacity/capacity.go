// Package capacity works out how many Pods a node can run at once within the limits of its engine's machine.
package capacity

import (
	"errors"
	"fmt"
)

// MiB is the unit in which memory is shown.
const MiB = 1 << 20

// maxPods is what the kubelet's 250 leave beside Kubernetes, Argo CD and the builds.
const maxPods = 230

// Limits are those of one node. A zero is no limit.
type Limits struct {
	// MachineMemory is all that the engine's machine has, and NodeMemory the limit of the node's cgroup, in bytes.
	MachineMemory, NodeMemory int64
	// InotifyInstances counts on cgroup v2, where containerd watches each container and sandbox with one.
	InotifyInstances int64
	// Keys counts in a user namespace, where the keyring of each container and sandbox is an ordinary user's.
	Keys int64
}

// resource is what a node runs out of. The costs are measured peaks with a margin; docs/rehearsal.md has the figures.
// The cost of a Pod includes that of an earlier one, which is still stopping.
type resource struct {
	limit, idle, perPod  int64
	unit, holder, remedy string
}

func (l Limits) resources() []resource {
	const idleMemory, podMemory, engineMemory = 1500, 32, 256
	const sysctl = "run `sudo sysctl %s` on the engine's machine, which is its VM if it has one"
	return []resource{
		{inMiB(l.NodeMemory), idleMemory, podMemory, "MiB of memory", "the node",
			"raise --node-memory, or the limit of the cgroup that the engine runs in"},
		{inMiB(l.MachineMemory), idleMemory + engineMemory, podMemory, "MiB of memory", "the engine's machine",
			"give it more in Docker Desktop's settings, with `colima start --memory 4` " +
				"or with `podman machine set --memory 4096`"},
		{l.InotifyInstances, 80, 4, "inotify instances", "each user",
			fmt.Sprintf(sysctl, "fs.inotify.max_user_instances=1024")},
		{l.Keys, 50, 4, "keyrings", "each user",
			fmt.Sprintf(sysctl, "kernel.keys.maxkeys=2000 kernel.keys.maxbytes=200000")},
	}
}

func inMiB(bytes int64) int64 { return (bytes + MiB - 1) / MiB }

// Room is how many Pods the scenarios may run at once.
type Room struct {
	Pods int
	// Bound names the limit that keeps Pods from being more, if the machine has one.
	Bound string
}

// Room returns an error, with the remedy, for each limit that does not allow the given number of Pods.
func (l Limits) Room(needed int) (room Room, err error) {
	room.Pods = maxPods
	for _, r := range l.resources() {
		if r.limit == 0 {
			continue
		}
		if need := r.idle + int64(min(needed, maxPods))*r.perPod; r.limit < need {
			err = errors.Join(err, fmt.Errorf("%s, and this run needs %d: %s", r.is(), need, r.remedy))
		}
		if pods := (r.limit - r.idle) / r.perPod; pods < int64(room.Pods) {
			room = Room{int(pods), r.is()}
		}
	}
	return room, err
}

func (r resource) is() string {
	return fmt.Sprintf("%s is limited to %d %s", r.holder, r.limit, r.unit)
}
