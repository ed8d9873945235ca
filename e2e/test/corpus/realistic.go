package corpus

import (
	"bytes"
	_ "embed" // for go:embed
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

//go:embed realistic.yaml
var realistic []byte

// Realistic returns a ready worker as kubectl shows it.
func Realistic() *unstructured.Unstructured {
	var pod unstructured.Unstructured
	if err := yaml.Unmarshal(realistic, &pod); err != nil {
		panic(err)
	}
	return &pod
}

// Format is a way in which kubectl writes many objects.
type Format string

// The formats.
const (
	YAMLList      Format = "yaml-list"
	JSONList      Format = "json-list"
	YAMLDocuments Format = "yaml-documents"
)

// Formats lists them all.
var Formats = []Format{YAMLList, JSONList, YAMLDocuments}

// File returns count realistic Pods, named pod-0 and up. Every other one is no worker.
func File(format Format, count int) []byte {
	pod := Realistic()
	pod.SetName("pod-NUMBER")
	var twins [2][]byte
	for i := range twins {
		twins[i] = encode(format, pod)
		pod.SetLabels(map[string]string{"app": "shop"})
	}
	pods := make([][]byte, count)
	for i := range pods {
		pods[i] = bytes.Replace(twins[i%2], []byte("NUMBER"), fmt.Append(nil, i), 1)
	}
	switch format {
	case YAMLList:
		return fmt.Appendf(nil, "apiVersion: v1\nitems:\n%skind: List\n", bytes.Join(pods, nil))
	case JSONList:
		const list = "{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n        %s\n    ],\n    \"kind\": \"List\"\n}\n"
		return fmt.Appendf(nil, list, bytes.Join(pods, []byte(",\n        ")))
	default:
		return bytes.Join(pods, []byte("---\n"))
	}
}

func encode(format Format, pod *unstructured.Unstructured) (text []byte) {
	var err error
	switch format {
	case YAMLList:
		text, err = yaml.Marshal([]*unstructured.Unstructured{pod})
	case JSONList:
		text, err = json.MarshalIndent(pod, "        ", "    ")
	default:
		text, err = yaml.Marshal(pod)
	}
	if err != nil {
		panic(err)
	}
	return text
}
