// Package lua embeds the health checks that the project ships.
package lua

import _ "embed" // for go:embed

// PodHealth judges Bridge's workers, and gives every other Pod Argo CD's built-in health.
//
//go:embed pod-health.lua
var PodHealth string

// IngressHealth is the opt-in check that calls an Ingress Healthy without an address.
//
//go:embed ingress-health.lua
var IngressHealth string

// SubscriptionHealth is the opt-in check that shows an OLM upgrade awaiting approval.
//
//go:embed subscription-health.lua
var SubscriptionHealth string
