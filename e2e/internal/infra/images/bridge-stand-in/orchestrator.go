package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"log"
	"net/http"
	"net/url"
	"os/signal"
	"strings"
	"syscall"
	"time"
)

const (
	managedByLabel = "app.kubernetes.io/managed-by"
	managedBy      = "bridge-orchestrator"
	roleLabel      = "bridge.role"
	workerIDLabel  = "bridge.worker_id"
)

type pool struct {
	Role     string          `json:"role"`
	Replicas int             `json:"replicas"`
	Spec     json.RawMessage `json:"spec"`
}

// orchestrator keeps each pool full and deletes workers that have finished.
type orchestrator struct {
	api   *kubeAPI
	owner ownerReference
	pools []pool
	// roleOf holds the workers that have not finished, by name.
	roleOf map[string]string
}

func runOrchestrator(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: bridge-stand-in orchestrator CONFIGMAP")
	}
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	api, err := inClusterAPI()
	if err != nil {
		return err
	}
	for {
		log.Print(orchestrate(ctx, api, args[0]))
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
		roleOf: map[string]string{},
	}
	if err := json.Unmarshal([]byte(config.Data.Pools), &o.pools); err != nil {
		return err
	}
	workers := "/pods?labelSelector=" + url.QueryEscape(managedByLabel+"="+managedBy)
	list, err := call[podList](ctx, api, http.MethodGet, workers, nil)
	if err != nil {
		return err
	}
	for _, worker := range list.Items {
		o.observe(ctx, worker, false)
	}
	stream, err := api.open(ctx, http.MethodGet,
		workers+"&watch=true&resourceVersion="+list.Metadata.ResourceVersion, nil)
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
	finished := worker.Status.Phase == "Succeeded" || worker.Status.Phase == "Failed"
	if !leaving && !finished {
		o.roleOf[name] = worker.Metadata.Labels[roleLabel]
		return
	}
	delete(o.roleOf, name)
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
	for _, role := range o.roleOf {
		alive[role]++
	}
	for _, p := range o.pools {
		for range p.Replicas - alive[p.Role] {
			if err := o.createWorker(ctx, p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *orchestrator) createWorker(ctx context.Context, p pool) error {
	id := strings.ToLower(rand.Text()[:8])
	worker := pod{Spec: p.Spec, Metadata: metadata{
		Name:            o.owner.Name + "-" + p.Role + "-" + id,
		Labels:          map[string]string{managedByLabel: managedBy, roleLabel: p.Role, workerIDLabel: id},
		OwnerReferences: []ownerReference{o.owner},
	}}
	body, err := json.Marshal(worker)
	if err != nil {
		return err
	}
	if _, err := call[pod](ctx, o.api, http.MethodPost, "/pods", body); err != nil {
		return err
	}
	o.roleOf[worker.Metadata.Name] = p.Role
	return nil
}
