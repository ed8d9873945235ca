package argoinstall

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// ProxySecret gives the repo server, which fetches charts, these environment variables. They are in a Secret because a
// proxy's address may hold a password.
func ProxySecret(namespace string, variables map[string]string) (*unstructured.Unstructured, error) {
	secret := &unstructured.Unstructured{}
	secret.SetAPIVersion("v1")
	secret.SetKind("Secret")
	secret.SetNamespace(namespace)
	secret.SetName("argohealth-proxy")
	return secret, unstructured.SetNestedStringMap(secret.Object, variables, "stringData")
}
