package evaluate

import (
	"context"
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"argohealth/e2e/internal/base/exit"
	"argohealth/e2e/internal/base/input"
)

// Stream judges the objects in r. A script that passes a limit is an error, since each further object would cost as
// much.
func (e *Evaluator) Stream(ctx context.Context, name string, r io.Reader) ([]Judged, error) {
	return input.Map(ctx, name, r, func(object *unstructured.Unstructured) (judged Judged, err error) {
		switch judged = e.Explain(object, e.Health(object)); {
		case judged.Unjudged != nil:
			err = fmt.Errorf("%s %q: %w", judged.Kind, judged.Name, judged.Unjudged)
		case judged.Breach != "":
			err = exit.NotConformantf("%s %q: %s", judged.Kind, judged.Name, judged.Fault())
		}
		return judged, err
	})
}
