package argocm

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"argohealth/e2e/internal/base/exit"
	"argohealth/lua"
)

// OptIn is a check for another kind, installed only on request.
type OptIn struct {
	Name   string
	Kind   schema.GroupKind
	Script string
}

var subscription = schema.GroupKind{Group: "operators.coreos.com", Kind: "Subscription"}

// OptIns are the checks that Options.With can name.
var OptIns = []OptIn{
	{"ingress", schema.GroupKind{Group: "networking.k8s.io", Kind: "Ingress"}, lua.IngressHealth},
	{"subscription", subscription, lua.SubscriptionHealth},
	{"subscription-degraded", subscription, strings.Replace(lua.SubscriptionHealth,
		`local awaitingApproval = "Suspended"`, `local awaitingApproval = "Degraded"`, 1)},
}

// Key is the key of argocd-cm that holds the check.
func (o OptIn) Key() string {
	return "resource.customizations.health." + o.Kind.Group + "_" + o.Kind.Kind
}

// OptInNames lists the names in OptIns.
func OptInNames() []string {
	names := make([]string, len(OptIns))
	for i, optIn := range OptIns {
		names[i] = optIn.Name
	}
	return names
}

// SelectOptIns looks the names up, and refuses two checks for one kind.
func SelectOptIns(names []string) ([]OptIn, error) {
	var selected []OptIn
	for _, name := range names {
		i := slices.Index(OptInNames(), name)
		if i < 0 {
			return nil, exit.BadInputf("no opt-in check is called %q; choose from %s",
				name, strings.Join(OptInNames(), ", "))
		}
		for _, earlier := range selected {
			if earlier.Kind == OptIns[i].Kind && earlier.Name != name {
				return nil, exit.BadInputf("%s and %s are both checks for %s; choose one",
					earlier.Name, name, earlier.Kind.Kind)
			}
		}
		selected = append(selected, OptIns[i])
	}
	return selected, nil
}
