package events

import (
	"strings"
)

// Settled reports whether a stack, resource or change set stays in a status until
// it is asked to do something. A stack in review does.
func Settled(status string) bool {
	return status == "REVIEW_IN_PROGRESS" || !strings.HasSuffix(status, "_IN_PROGRESS") && !strings.HasSuffix(status, "_PENDING")
}

// successors lists what may follow each status of a stack, and "" a new one. It errs
// on the side of allowing: an entry may rest only on what AWS's guide leaves possible.
var successors = map[string]string{
	"":                   "REVIEW_IN_PROGRESS CREATE_IN_PROGRESS IMPORT_IN_PROGRESS",
	"REVIEW_IN_PROGRESS": "CREATE_IN_PROGRESS IMPORT_IN_PROGRESS DELETE_IN_PROGRESS DELETE_COMPLETE",

	"CREATE_IN_PROGRESS":   "CREATE_COMPLETE CREATE_FAILED ROLLBACK_IN_PROGRESS DELETE_IN_PROGRESS",
	"CREATE_COMPLETE":      nextOperation,
	"CREATE_FAILED":        "CREATE_IN_PROGRESS UPDATE_IN_PROGRESS ROLLBACK_IN_PROGRESS DELETE_IN_PROGRESS",
	"ROLLBACK_IN_PROGRESS": "ROLLBACK_COMPLETE ROLLBACK_FAILED DELETE_IN_PROGRESS",
	"ROLLBACK_COMPLETE":    "DELETE_IN_PROGRESS",
	"ROLLBACK_FAILED":      "DELETE_IN_PROGRESS",

	"UPDATE_IN_PROGRESS":       "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS UPDATE_FAILED UPDATE_ROLLBACK_IN_PROGRESS",
	"UPDATE_COMPLETE":          nextOperation + " UPDATE_ROLLBACK_IN_PROGRESS",
	"UPDATE_FAILED":            "UPDATE_IN_PROGRESS UPDATE_ROLLBACK_IN_PROGRESS ROLLBACK_IN_PROGRESS DELETE_IN_PROGRESS",
	"UPDATE_ROLLBACK_COMPLETE": nextOperation,
	"UPDATE_ROLLBACK_FAILED":   "UPDATE_ROLLBACK_IN_PROGRESS DELETE_IN_PROGRESS",

	// A child waits in these three for its parent, which may update it again, roll it back or delete it.
	"UPDATE_COMPLETE_CLEANUP_IN_PROGRESS":          "UPDATE_COMPLETE UPDATE_IN_PROGRESS UPDATE_ROLLBACK_IN_PROGRESS DELETE_IN_PROGRESS",
	"UPDATE_ROLLBACK_IN_PROGRESS":                  "UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS UPDATE_ROLLBACK_FAILED DELETE_IN_PROGRESS",
	"UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS": "UPDATE_ROLLBACK_COMPLETE DELETE_IN_PROGRESS",

	"IMPORT_IN_PROGRESS":          "IMPORT_COMPLETE IMPORT_ROLLBACK_IN_PROGRESS",
	"IMPORT_COMPLETE":             nextOperation,
	"IMPORT_ROLLBACK_IN_PROGRESS": "IMPORT_ROLLBACK_COMPLETE IMPORT_ROLLBACK_FAILED",
	"IMPORT_ROLLBACK_COMPLETE":    nextOperation,
	"IMPORT_ROLLBACK_FAILED":      nextOperation,

	"DELETE_IN_PROGRESS": "", // see CanFollow
	"DELETE_FAILED":      "DELETE_IN_PROGRESS",
	"DELETE_COMPLETE":    "",
}

const nextOperation = "UPDATE_IN_PROGRESS IMPORT_IN_PROGRESS DELETE_IN_PROGRESS"

// IsStackStatus reports whether a stack can have the status.
func IsStackStatus(status string) bool {
	_, known := successors[status]
	return known && status != ""
}

// CanFollow reports whether a stack's own event can have a status, after one with another.
func CanFollow(before, status string) bool {
	switch {
	case before == status:
		return strings.HasSuffix(status, "_IN_PROGRESS") // as after a transform
	case before == "DELETE_IN_PROGRESS" && Settled(status):
		return IsStackStatus(status) // a delete that is cancelled returns to where it began
	}
	for next := range strings.SplitSeq(successors[before], " ") {
		if next == status {
			return status != ""
		}
	}
	return false
}
