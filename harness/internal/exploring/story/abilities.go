package story

import (
	"slices"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// Abilities says what the probes of both sides found. The zero value has everything.
type Abilities struct{ Probe *result.Probe }

// works takes a basic thing that was not probed to work.
func (a Abilities) works(basics ...string) bool {
	return !slices.ContainsFunc(basics, func(id string) bool {
		basic := a.Probe.Find(id)
		return basic != nil && basic.State != result.Works
	})
}

// needsPathStyle reports whether a template's URL works only with the bucket in its path.
func (a Abilities) needsPathStyle() bool {
	return slices.ContainsFunc([]string{"template-urls", "nested-stacks"}, func(id string) bool {
		basic := a.Probe.Find(id)
		return basic != nil && basic.State == result.Avoided
	})
}

// Has reports whether a history may use a feature.
func (a Abilities) Has(f Feature) bool {
	switch f {
	case Add:
		return a.plainKind() != nil
	case Plan, Execute:
		return a.works("change-sets")
	case AddBucket:
		return a.works("buckets", "s3")
	case Fill, Empty:
		return a.works("buckets", "s3", "full-buckets")
	case AddChild:
		nested := a.Probe.Find("nested-stacks")
		return a.works("s3", "ids-in-reads") && (a.works("nested-stacks") || nested.State == result.Avoided)
	case Reject:
		return a.plainKind() == parameter && a.works("rejected-values")
	case Squat, WriteOutside:
		return a.plainKind() == parameter && a.works("ssm")
	case RemoveOutside:
		return a.canRead(a.plainKind())
	case HoldAndCancel:
		return a.works("gates")
	case HoldAndFail, HoldAndPass:
		return a.works("gates", "signals")
	case RemoveMeanwhile:
		return a.works("gates") && a.canRead(a.plainKind())
	}
	return true
}

// plainKind gives the quickest type of resource that both sides make, or nil.
func (a Abilities) plainKind() *kind {
	for _, k := range []*kind{parameter, bucket, topic} {
		if a.works(k.basic) {
			return k
		}
	}
	return nil
}

func (a Abilities) canRead(k *kind) bool { return k != nil && a.works(k.service) }
