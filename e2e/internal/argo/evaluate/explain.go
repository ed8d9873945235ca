package evaluate

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/argo/argocm"
	"argohealth/e2e/internal/argo/luavm"
)

// Judged is the health of a named object.
type Judged struct {
	Kind, Namespace, Name string
	Result
	// Problem says how the check has failed the object, or is empty if it has not.
	Problem string
}

// Explain looks into a result that is no health. That costs another run of the script.
func (e *Evaluator) Explain(obj *unstructured.Unstructured, result Result) Judged {
	judged := Judged{obj.GetKind(), obj.GetNamespace(), obj.GetName(), result, result.Fault()}
	if judged.Problem == "" || result.EndsRun() || result.Random {
		return judged
	}
	kind := obj.GroupVersionKind().GroupKind()
	checks := e.Overrides(kind)
	switch {
	case result.Failed && len(checks) == 1 && !checks[0].OpenLibs:
		open := e.run(luavm.Script{Text: checks[0].Text, OpenLibs: true}, Override, obj)
		if !open.EndsRun() && open.Message != result.Message {
			judged.Problem = fmt.Sprintf("the script needs open libraries, which are off, so set %s: %s",
				checks[0].OpenLibsSetting(), strings.TrimSpace(result.Message))
		}
	// A Pod without a health ends its hook at once. For another kind, `return nil` is a way to opt out.
	case result.Status == "" && argocm.NameOf(kind) != "Pod":
		if traced := e.In(luavm.Coverage).CheckHealth(obj); traced.Trace != nil && traced.Trace.ReturnLine != 0 &&
			traced.Status == "" && !traced.Failed {
			judged.Problem = ""
		}
	}
	return judged
}
