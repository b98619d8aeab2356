package gaps

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// ListsCause reports whether the file has a fault, in whichever scenario. It goes by the title that
// triage gives the cause, by the name of an invariant's finding, and by a difference that shows it.
func (f *File) ListsCause(title, invariant string, d *result.Difference) bool {
	if f == nil {
		return false
	}
	if invariant != "" {
		return f.Findings(false)[invariant] != nil || f.Findings(true)[invariant] != nil
	}
	at, isDistinct := signOf(d.Operation, d.Path, d.Kind)
	for name, c := range f.Causes {
		if name == title || isDistinct && slices.ContainsFunc(c.Differences, func(p sharedPin) bool {
			its, _ := signOf(p.Operation, p.Path, p.Kind)
			// A wrong status says too little of its fault.
			return its == at && p.fits(d) && !strings.HasSuffix(at.member, "Status")
		}) {
			return true
		}
	}
	return false
}
