// Package mutation tests the offline suite itself: it damages the shipped Pod check in hundreds of small
// ways, and requires the suite to reject each one that changes a status. It holds only tests.
package mutation
