package node

import (
	"context"
	"encoding/json"
	"fmt"

	"argohealth/e2e/internal/infra/capacity"
)

// Room returns how many Pods the scenarios may run at once, or an error if that is fewer than the node was asked for.
// The limits are read in the node, because the engine may be on another machine or in a VM.
func (n *Node) Room(ctx context.Context) (capacity.Room, error) {
	if n.limits == nil {
		var limits capacity.Limits
		printed, err := n.Run(ctx, ". ./limits.sh")
		if err == nil {
			err = json.Unmarshal(printed, &limits)
		}
		if err != nil {
			return capacity.Room{}, fmt.Errorf("reading the node's limits: %w", err)
		}
		// An engine may set its limit on a cgroup above those that the node sees.
		if n.Memory > 0 && (limits.NodeMemory == 0 || n.Memory < limits.NodeMemory) {
			limits.NodeMemory = n.Memory
		}
		n.limits = &limits
	}
	return n.limits.Room(n.pods)
}
