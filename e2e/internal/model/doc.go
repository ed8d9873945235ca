// Package model is pure: Pod states and rules, scenarios, timelines, the judge and the report.
package model
