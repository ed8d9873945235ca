// Package infra boots kind and Argo CD, and leaves nothing behind.
package infra
