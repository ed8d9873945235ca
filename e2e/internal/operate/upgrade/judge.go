package upgrade

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/argoproj/argo-cd/gitops-engine/pkg/health"
	"github.com/argoproj/argo-cd/gitops-engine/pkg/sync/hook"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"golang.org/x/mod/semver"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/argoversion"
	"argohealth/e2e/internal/argo/evaluate"
	"argohealth/e2e/internal/argo/luavm"
)

// Answer is what one release shows for an object in a resource tree. An empty Status is no health.
type Answer struct {
	Status    health.HealthStatusCode `json:"status"`
	Message   string                  `json:"message"`
	DecidedBy evaluate.Decider        `json:"decidedBy"`
	// Doubt is why the answer is not known. The rest is then only a presumption.
	Doubt string `json:"doubt,omitempty"`

	// failed says that the check raised an error, and invalid that it returned a status which Argo does not know.
	failed, invalid bool
}

func (a Answer) equals(other Answer) bool {
	return a.Status == other.Status && a.Message == other.Message
}

// subject is an object being judged by several releases. It runs each script once, so that a script which leaves
// something to chance cannot differ from itself.
type subject struct {
	*Upgrade
	object   *unstructured.Unstructured
	kind     string
	deleting bool

	answers map[luavm.Script]Answer
	// linkedAnswer is that of the linked release's built-in check, once it has been asked for.
	linkedAnswer *Answer
	// err is the first reason to stop judging objects. The answers mean nothing once it is set.
	err error
}

func (u *Upgrade) subject(object *unstructured.Unstructured) *subject {
	return &subject{
		Upgrade: u, object: object, kind: argolua.GetConfigMapKey(object.GroupVersionKind()),
		deleting: object.GetDeletionTimestamp() != nil && !hook.HasHookFinalizer(object),
		answers:  map[luavm.Script]Answer{},
	}
}

func (s *subject) judge(r release) Answer {
	checks := s.overrides.find(r, s.object.GroupVersionKind().GroupKind())
	if len(checks) == 0 {
		checks = []*check{r.bundle.find(s.kind)}
	}
	answer := s.judgeWith(r, checks[0])
	for _, rival := range checks[1:] {
		other := s.judgeWith(r, rival)
		if answer.Doubt = cmp.Or(answer.Doubt, other.Doubt); !other.equals(answer) {
			answer.Doubt = fmt.Sprintf("The overrides for %s and %s both match and disagree, and Argo CD takes either.",
				checks[0].kinds, rival.kinds)
		}
	}
	switch {
	case r.known == argoversion.NothingKnown:
		answer.Doubt = r.wholeDoubt()
	case r.known == argoversion.ScriptsKnown && (s.deleting || answer.DecidedBy == evaluate.BuiltIn):
		answer.Doubt = r.engineDoubt()
	}
	return answer
}

// judgeWith takes nil for no script.
func (s *subject) judgeWith(r release, c *check) Answer {
	if s.deleting && !r.has[checksSeeDeletion] {
		return s.pendingDeletion(r)
	}
	var scripted scriptAnswer
	if c != nil {
		scripted = s.runScript(r, c)
	}
	answer := scripted.Answer
	if c == nil || scripted.isNil && r.has[nilFallsBack] {
		answer = s.builtIn(r)
	}
	switch {
	case !s.deleting || answer.failed:
	case scripted.deletionMessage != "":
		answer.Message = scripted.deletionMessage
	default:
		answer = s.pendingDeletion(r)
	}
	answer.Doubt = scripted.Doubt
	return answer
}

func (s *subject) pendingDeletion(r release) Answer {
	answer := Answer{Status: health.HealthStatusProgressing, Message: "Pending deletion", DecidedBy: evaluate.Deletion}
	if finalizers := s.object.GetFinalizers(); r.has[deletionNamesFinalizers] && len(finalizers) > 0 {
		answer.Message += "; blocked by finalizers: " + strings.Join(finalizers, ", ")
	}
	return answer
}

// causes returns what the newer release's answer depends on, of the things in which the releases differ. Where several
// would each suffice, it depends on none, and the causes are those that would change the older release's answer.
func (s *subject) causes() []Cause {
	older, newer := s.from, s.to
	if semver.Compare(older.version, newer.version) > 0 {
		older, newer = newer, older
	}
	if causes := s.sways(newer, older); len(causes) > 0 {
		return causes
	}
	return s.sways(older, newer)
}

// sways returns each thing that changes a release's answer if it alone is as in the other release.
func (s *subject) sways(r, other release) (causes []Cause) {
	answer := s.judge(r)
	if change, differs := s.bundleChange(s.kind); differs && !s.judge(r.withBundle(other.bundle)).equals(answer) {
		causes = append(causes, change.cause())
	}
	for _, d := range s.differences {
		if (d.Kind == "" || d.Kind == s.kind) && !s.judge(r.toggled(d.Name)).equals(answer) {
			causes = append(causes, Cause{d.Name, fmt.Sprintf("Since %s: %s", d.Since, d.Summary)})
		}
	}
	return causes
}
