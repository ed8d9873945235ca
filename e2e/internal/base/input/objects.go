package input

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/kubernetes/scheme"
)

// Batch decodes a few consecutive objects of a stream. Batches are independent, so they can run on different cores.
type Batch func() ([]*unstructured.Unstructured, error)

// Batches splits Kubernetes objects, as kubectl writes them, without holding the stream in memory: YAML or JSON,
// single objects, Lists or several documents. If the stream is bad or empty, one of its batches returns the error.
func Batches(name string, r io.Reader) iter.Seq[Batch] {
	return func(yield func(Batch) bool) {
		text := bufio.NewReaderSize(asUTF8(r), sniffBytes)
		split := splitYAML
		if head, _ := text.Peek(sniffBytes); startsAsJSON(head) {
			split = splitJSON
		}
		empty := true
		err := split(text, func(batch Batch) error {
			empty = false
			named := func() ([]*unstructured.Unstructured, error) {
				objects, err := batch()
				if err != nil {
					return nil, unreadable(name, err)
				}
				return objects, nil
			}
			if !yield(named) {
				return errStopped
			}
			return nil
		})
		if err == nil && empty {
			err = errNoObject
		}
		if err != nil && !errors.Is(err, errStopped) {
			yield(func() ([]*unstructured.Unstructured, error) { return nil, unreadable(name, err) })
		}
	}
}

const sniffBytes = 64 << 10

var (
	errStopped  = errors.New("the caller wants no more batches")
	errNoObject = errors.New("holds no Kubernetes object")
	errTooLarge = fmt.Errorf("an object is larger than the limit of %d MiB", MaxBytes>>20)
)

// objectsIn returns the object that value is, or the objects that it lists. A List that is still being read
// is unfinished: kubectl writes its kind last.
func objectsIn(value any, unfinished bool) ([]*unstructured.Unstructured, error) {
	switch value := value.(type) {
	case []any:
		return objectsInItems(value, &unstructured.Unstructured{})
	case map[string]any:
		object := &unstructured.Unstructured{Object: value}
		kind := object.GetKind()
		items, isArray := value["items"].([]any)
		_, hasItems := value["items"]
		switch {
		case (isArray || hasItems && value["items"] == nil) &&
			(strings.HasSuffix(kind, "List") || kind == "" && unfinished):
			return objectsInItems(items, object)
		case unfinished:
			return nil, fmt.Errorf("a %s has items but is no List", kind)
		case kind == "" && hasItems:
			return nil, errors.New("a List has no kind; is it cut short?")
		case kind == "" || object.GetAPIVersion() == "":
			return nil, errors.New("not a Kubernetes object: it needs an apiVersion and a kind")
		case object.GetAPIVersion() == "v1" && !scheme.Scheme.Recognizes(object.GroupVersionKind()):
			// Otherwise "kind: pod" would pass for a kind that Argo has no check for.
			return nil, fmt.Errorf("apiVersion v1 has no kind %q", kind)
		}
		return []*unstructured.Unstructured{object}, nil
	default:
		return nil, errors.New("not a Kubernetes object: expected a mapping with an apiVersion and a kind")
	}
}

func objectsInItems(items []any, list *unstructured.Unstructured) ([]*unstructured.Unstructured, error) {
	var objects []*unstructured.Unstructured
	for _, item := range items {
		// The API server's own lists, such as a PodList, name the kind only once.
		if fields, ok := item.(map[string]any); ok && fields["kind"] == nil {
			fields["apiVersion"], fields["kind"] = list.GetAPIVersion(), strings.TrimSuffix(list.GetKind(), "List")
		}
		listed, err := objectsIn(item, false)
		if err != nil {
			return nil, fmt.Errorf("an item of the List: %w", err)
		}
		objects = append(objects, listed...)
	}
	return objects, nil
}
