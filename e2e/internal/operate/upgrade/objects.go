package upgrade

import (
	"context"
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/input"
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

// Stream compares the objects in r.
func (u *Upgrade) Stream(ctx context.Context, name string, r io.Reader) ([]Object, error) {
	return input.Map(ctx, name, r, u.Compare)
}
