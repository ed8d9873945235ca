// Package base holds what any program needs, and knows nothing of Argo CD.
package base
