package sanitize

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Mask stands where something was removed.
const Mask = "[redacted]"

// shortestValue spares values such as 1 or "off", whose removal would garble every line and hide nothing.
const shortestValue = 4

var plainWord = regexp.MustCompile(`[A-Za-z]+|[0-9]`)

// Secrets returns a replacer of every scalar in values and every entry of secrets: plain, quoted, in a URL and in
// base64. It spares the words of public, such as a database user called bridge. Masking those would blank out every
// message, and the gaps would give them away.
func Secrets(values map[string]any, secrets []*unstructured.Unstructured, public string) *strings.Replacer {
	words := slices.DeleteFunc(scalars(values), func(word string) bool { return len(word) < shortestValue })
	for _, secret := range secrets {
		// An Argo repository Secret holds settings such as "true" and the chart's own address.
		isRepository := secret.GetLabels()["argocd.argoproj.io/secret-type"] != ""
		for _, field := range []string{"stringData", "data"} {
			entries, _ := secret.Object[field].(map[string]any)
			for key, entry := range entries {
				if isRepository && slices.Contains([]string{"type", "name", "url", "enableOCI", "insecure"}, key) {
					continue
				}
				word := fmt.Sprint(entry)
				if decoded, err := base64.StdEncoding.DecodeString(word); err == nil && field == "data" {
					word = string(decoded)
				}
				words = append(words, word)
			}
		}
	}
	isPublic := map[string]bool{}
	for _, word := range plainWord.FindAllString(public, -1) {
		isPublic[word] = true
	}
	var forms []string
	for _, word := range words {
		if isPublic[strings.TrimSpace(word)] {
			continue
		}
		forms = append(forms, base64.StdEncoding.EncodeToString([]byte(word)))
		for line := range strings.Lines(word) {
			line = strings.TrimSpace(line)
			forms = append(forms, strings.ReplaceAll(line, "'", "''"), url.QueryEscape(line), url.PathEscape(line),
				strings.ReplaceAll(url.QueryEscape(line), "+", "%20"), url.User(line).String())
			// A log line can hold JSON that holds the values as JSON.
			forms = append(forms, line, escape(line), escape(escape(line)), strings.Trim(fmt.Sprintf("%q", line), `"`))
		}
	}
	// The longest goes first, so that a word inside another leaves no remainder.
	slices.SortFunc(forms, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, form := range slices.Compact(forms) {
		if form != "" {
			pairs = append(pairs, form, Mask)
		}
	}
	return strings.NewReplacer(pairs...)
}

func escape(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted[1 : len(quoted)-1])
}

func scalars(value any) []string {
	var found []string
	switch typed := value.(type) {
	case map[string]any:
		for _, field := range typed {
			found = append(found, scalars(field)...)
		}
	case []any:
		for _, item := range typed {
			found = append(found, scalars(item)...)
		}
	case bool, nil:
	default:
		found = append(found, fmt.Sprint(typed))
	}
	return found
}
