package timeout

import "strings"

// APIServerGaveUp reports whether a message quotes a limit on a write that no setting stretches: the API server's, of
// 34 s, or etcd's, of about 5 s. The write may still have been stored.
func APIServerGaveUp(message string) bool {
	return strings.Contains(message, "request did not complete within") ||
		strings.Contains(message, "etcdserver: request timed out")
}
