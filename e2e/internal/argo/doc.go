// Package argo knows what Argo CD does with a configuration and an object, and its releases and API.
package argo
