// Package offline judges a health check without a cluster.
package offline
