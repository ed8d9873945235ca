// Package live is one run on a cluster: scenario, driver, observer, judge, report.
package live
