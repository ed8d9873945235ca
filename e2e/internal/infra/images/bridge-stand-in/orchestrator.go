package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"
)

// poolAnnotation is how the orchestrator knows its own workers, whatever labels they have.
const poolAnnotation = "bridge-stand-in/pool"

type pool struct {
	Name     string `json:"name"`
	Replicas int    `json:"replicas"`
	// Labels have an empty value where a worker's ID goes.
	Labels map[string]string `json:"labels"`
	// DeleteWhen is finished, exited or never. A worker that is never deleted keeps its place in the pool.
	DeleteWhen string          `json:"deleteWhen"`
	Spec       json.RawMessage `json:"spec"`
}

func (p pool) isDoneWith(worker pod) bool {
	finished := worker.Status.Phase == "Succeeded" || worker.Status.Phase == "Failed"
	exited := slices.ContainsFunc(worker.Status.Containers, func(c containerStatus) bool {
		return c.State.Terminated != nil
	})
	return finished && p.DeleteWhen != "never" || exited && p.DeleteWhen == "exited"
}

// orchestrator keeps each pool full and deletes workers that have finished.
type orchestrator struct {
	api   *kubeAPI
	owner ownerReference
	pools []pool
	// poolOf holds the workers that have not finished, by name.
	poolOf map[string]string
}

func runOrchestrator(args []string) error {
	if len(args) != 2 {
		return errors.New("usage: bridge-stand-in orchestrator NAMESPACE CONFIGMAP")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	api, err := inClusterAPI(args[0])
	if err != nil {
		return err
	}
	for {
		log.Print(orchestrate(ctx, api, args[1]))
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(250 * time.Millisecond):
		}
	}
}

// orchestrate runs until a call fails or the watch ends.
func orchestrate(ctx context.Context, api *kubeAPI, configName string) error {
	config, err := call[configMap](ctx, api, http.MethodGet, "/configmaps/"+configName, nil)
	if err != nil {
		return err
	}
	o := &orchestrator{
		api: api,
		owner: ownerReference{
			"v1", "ConfigMap", configName, config.Metadata.UID,
		},
		poolOf: map[string]string{},
	}
	if err := json.Unmarshal([]byte(config.Data.Pools), &o.pools); err != nil {
		return err
	}
	list, err := call[podList](ctx, api, http.MethodGet, "/pods", nil)
	if err != nil {
		return err
	}
	for _, worker := range list.Items {
		o.observe(ctx, worker, false)
	}
	stream, err := api.open(ctx, http.MethodGet,
		"/pods?watch=true&resourceVersion="+list.Metadata.ResourceVersion, nil)
	if err != nil {
		return err
	}
	defer stream.Close()
	for events := json.NewDecoder(stream); ; {
		if err := o.fillPools(ctx); err != nil {
			return err
		}
		var event struct {
			Type   string `json:"type"`
			Object pod    `json:"object"`
		}
		if err := events.Decode(&event); err != nil {
			return err
		}
		o.observe(ctx, event.Object, event.Type == "DELETED")
	}
}

func (o *orchestrator) observe(ctx context.Context, worker pod, gone bool) {
	name := worker.Metadata.Name
	leaving := gone || worker.Metadata.DeletionTimestamp != ""
	i := slices.IndexFunc(o.pools, func(p pool) bool { return p.Name == worker.Metadata.Annotations[poolAnnotation] })
	if i < 0 {
		return
	}
	if !leaving && !o.pools[i].isDoneWith(worker) {
		o.poolOf[name] = o.pools[i].Name
		return
	}
	delete(o.poolOf, name)
	if leaving {
		return
	}
	// A refused deletion is tried again when the worker next changes.
	if _, err := call[pod](ctx, o.api, http.MethodDelete, "/pods/"+name, nil); err != nil {
		log.Print(err)
	}
}

func (o *orchestrator) fillPools(ctx context.Context) error {
	alive := map[string]int{}
	for _, name := range o.poolOf {
		alive[name]++
	}
	for _, p := range o.pools {
		for range p.Replicas - alive[p.Name] {
			if err := o.createWorker(ctx, p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *orchestrator) createWorker(ctx context.Context, p pool) error {
	id := strings.ToLower(rand.Text()[:8])
	labels := map[string]string{}
	for key, value := range p.Labels {
		labels[key] = cmp.Or(value, id)
	}
	worker := pod{Spec: p.Spec, Metadata: metadata{
		Name:            o.owner.Name + "-" + p.Name + "-" + id,
		Labels:          labels,
		Annotations:     map[string]string{poolAnnotation: p.Name},
		OwnerReferences: []ownerReference{o.owner},
	}}
	body, err := json.Marshal(worker)
	if err != nil {
		return err
	}
	if _, err := call[pod](ctx, o.api, http.MethodPost, "/pods", body); err != nil {
		return err
	}
	o.poolOf[worker.Metadata.Name] = p.Name
	return nil
}
