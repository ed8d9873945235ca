package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
)

const serviceAccountDir = "/var/run/secrets/kubernetes.io/serviceaccount/"

// kubeAPI is the few calls that the orchestrator makes in the workers' namespace.
// client-go would add minutes to the build of this image.
type kubeAPI struct {
	client       *http.Client
	namespaceURL string
}

func inClusterAPI(namespace string) (*kubeAPI, error) {
	authority, err := os.ReadFile(serviceAccountDir + "ca.crt")
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(authority)
	transport := &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}, ForceAttemptHTTP2: true,
	}
	host := net.JoinHostPort(os.Getenv("KUBERNETES_SERVICE_HOST"), os.Getenv("KUBERNETES_SERVICE_PORT"))
	return &kubeAPI{
		&http.Client{Transport: transport}, "https://" + host + "/api/v1/namespaces/" + namespace,
	}, nil
}

func (k *kubeAPI) open(ctx context.Context, method, path string, body []byte) (io.ReadCloser, error) {
	// The kubelet rotates the token, so it is read for every request.
	token, err := os.ReadFile(serviceAccountDir + "token")
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, k.namespaceURL+path, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+string(token))
	request.Header.Set("Content-Type", "application/json")
	response, err := k.client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer response.Body.Close()
		detail, _ := io.ReadAll(response.Body)
		return nil, fmt.Errorf("%s %s: %s: %s", method, path, response.Status, detail)
	}
	return response.Body, nil
}

func call[Answer any](ctx context.Context, k *kubeAPI, method, path string, body []byte) (Answer, error) {
	var answer Answer
	stream, err := k.open(ctx, method, path, body)
	if err != nil {
		return answer, err
	}
	defer stream.Close()
	err = json.NewDecoder(stream).Decode(&answer)
	return answer, err
}

type metadata struct {
	Name              string            `json:"name"`
	UID               string            `json:"uid,omitempty"`
	ResourceVersion   string            `json:"resourceVersion,omitempty"`
	DeletionTimestamp string            `json:"deletionTimestamp,omitempty"`
	Labels            map[string]string `json:"labels,omitempty"`
	Annotations       map[string]string `json:"annotations,omitempty"`
	OwnerReferences   []ownerReference  `json:"ownerReferences,omitempty"`
}

type ownerReference struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Name       string `json:"name"`
	UID        string `json:"uid"`
}

type pod struct {
	Metadata metadata        `json:"metadata"`
	Spec     json.RawMessage `json:"spec"`
	Status   struct {
		Phase      string            `json:"phase"`
		Containers []containerStatus `json:"containerStatuses"`
	} `json:"status,omitzero"`
}

type containerStatus struct {
	State struct {
		Terminated *struct{} `json:"terminated"`
	} `json:"state"`
}

type podList struct {
	Metadata metadata `json:"metadata"`
	Items    []pod    `json:"items"`
}

type configMap struct {
	Metadata metadata `json:"metadata"`
	Data     struct {
		Pools string `json:"pools.json"`
	} `json:"data"`
}
