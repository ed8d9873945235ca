package upgrade

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/input"
	"argohealth/e2e/internal/base/process"
)

// Outcome is what an upgrade does to an object.
type Outcome string

// The outcomes. NotKnown is for an object on which either release's answer is in doubt.
const (
	StatusChanges  Outcome = "status-changes"
	MessageChanges Outcome = "message-changes"
	Unchanged      Outcome = "unchanged"
	NotKnown       Outcome = "not-known"
)

// Object is an object's health before and after.
type Object struct {
	// Kind is group/Kind, or Kind alone for the core group.
	Kind      string  `json:"kind"`
	Namespace string  `json:"namespace"`
	Name      string  `json:"name"`
	Outcome   Outcome `json:"outcome"`
	From      Answer  `json:"from"`
	To        Answer  `json:"to"`
	// Causes says why the two answers differ, if they do.
	Causes []Cause `json:"causes,omitempty"`
}

// Cause is a known difference between the releases, or a change of their bundled scripts.
type Cause struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Compare judges an object by both releases. A script that passes a limit is an error, since each further object would
// cost as much.
func (u *Upgrade) Compare(object *unstructured.Unstructured) (Object, error) {
	s := u.subject(object)
	compared := Object{
		Kind: s.kind, Namespace: object.GetNamespace(), Name: object.GetName(), Outcome: Unchanged,
		From: s.judge(u.from), To: s.judge(u.to),
	}
	if !compared.From.equals(compared.To) {
		compared.Causes = s.causes()
	}
	switch {
	case s.err != nil:
		return Object{}, fmt.Errorf("%s %q: %w", s.kind, compared.Name, s.err)
	case compared.From.Doubt != "" || compared.To.Doubt != "":
		compared.Outcome = NotKnown
	case compared.From.Status != compared.To.Status:
		compared.Outcome = StatusChanges
	case compared.From.Message != compared.To.Message:
		compared.Outcome = MessageChanges
	}
	return compared, nil
}

// Stream compares the objects in r on every core, and returns them in their order, or the first error in that order.
func (u *Upgrade) Stream(ctx context.Context, name string, r io.Reader) ([]Object, error) {
	// A read from a terminal or a stalled pipe ignores ctx, so do not wait for it.
	return process.Await(ctx, func() (objects []Object, _ error) {
		type part struct {
			objects []Object
			err     error
		}
		var parts []*part
		workers, failed := errgroup.WithContext(ctx)
		workers.SetLimit(process.Workers())
		for batch := range input.Batches(name, r) {
			if failed.Err() != nil {
				break
			}
			p := &part{}
			parts = append(parts, p)
			workers.Go(func() error {
				p.objects, p.err = u.compareBatch(ctx, batch)
				return p.err
			})
		}
		_ = workers.Wait() // its error is the first in time
		for _, p := range parts {
			if p.err != nil {
				return nil, p.err
			}
			objects = append(objects, p.objects...)
		}
		return objects, nil
	})
}

func (u *Upgrade) compareBatch(ctx context.Context, batch input.Batch) ([]Object, error) {
	objects, err := batch()
	compared := make([]Object, len(objects))
	for i := 0; i < len(objects) && err == nil; i++ {
		if err = context.Cause(ctx); err == nil {
			compared[i], err = u.Compare(objects[i])
		}
	}
	return compared, err
}
