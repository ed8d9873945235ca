package evaluate

import (
	"io/fs"
	"sync"

	customizations "github.com/argoproj/argo-cd/v3/resource_customizations"
	argolua "github.com/argoproj/argo-cd/v3/util/lua"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// BundledFiles are the scripts and fixtures that come with this build's Argo CD, in folders named group/Kind.
var BundledFiles fs.FS = customizations.Embedded

// BundledScript returns the script that this build's Argo CD has for a kind, or "".
func BundledScript(kind schema.GroupKind) string {
	object := &unstructured.Unstructured{}
	object.SetGroupVersionKind(kind.WithVersion("v1"))
	script, _, _ := argolua.VM{}.GetHealthScript(object) // the error is for a kind that is no path
	return script
}

// BundledNames lists each group/Kind that has a folder there. A wildcard is spelt with `_`.
var BundledNames = sync.OnceValue(func() []string {
	names, _ := fs.Glob(BundledFiles, "*/*") // the pattern is valid
	return names
})
