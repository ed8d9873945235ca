package timeout

import "regexp"

// fixedLimits are the API server's on a write, etcd's on a request, and the API server's on a ping of etcd.
var fixedLimits = regexp.MustCompile(
	`request did not complete within|etcdserver: request timed out|keepalive ping failed`)

// APIServerGaveUp reports whether a message quotes a limit on a request that no setting stretches. A write may still
// have been stored.
func APIServerGaveUp(message string) bool { return fixedLimits.MatchString(message) }
