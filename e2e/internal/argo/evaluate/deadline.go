package evaluate

import (
	"context"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// MissedDeadline reports whether a message of Argo CD's says that a script ran out of time.
func MissedDeadline(message string) bool {
	_, fromScript, _ := strings.Cut(message, "<string>:")
	return strings.Contains(fromScript, context.DeadlineExceeded.Error())
}

// AnswersWithin reports whether the check can give the object a health in less than limit. It takes the best of a few
// tries, since this machine can stall too.
func (e *Evaluator) AnswersWithin(limit time.Duration, obj *unstructured.Unstructured) bool {
	for range 5 {
		started := time.Now()
		result := e.Health(obj)
		if result.Failed || result.Unjudged != nil || MissedDeadline(result.Message) {
			return false
		}
		if time.Since(started) < limit {
			return true
		}
	}
	return false
}
