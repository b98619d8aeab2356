package modelled

import (
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
)

const suffixLength = 12

// nameOr returns the name that a property gives, or else a generated one that ends in suffix.
func nameOr(r provider.Request, property string, env *cloud.Env, maxLength int, suffix string) string {
	if name := r.Text(property); name != "" {
		return name
	}
	return r.GeneratedName(env.IDs, maxLength-len(suffix)) + suffix
}

// fifoSuffix is what must end the name of a topic or queue whose FIFO property is on.
func fifoSuffix(r provider.Request, property string) string {
	if r.Flag(property) {
		return ".fifo"
	}
	return ""
}

func hasTags(r provider.Request) bool { return len(r.StackTags) > 0 || r.Has("Tags") }

// tagsOf returns the stack's tags, overridden by the resource's own, which are a list or a map.
func tagsOf(r provider.Request) tag.Set {
	tags := tag.Set{}
	maps.Copy(tags, r.StackTags)
	for _, item := range r.Objects("Tags") {
		tags[item.Text("Key")] = item.Text("Value")
	}
	byKey := r.Object("Tags")
	for key := range byKey {
		tags[key] = byKey.Text(key)
	}
	return tags
}

// retag moves a resource's tags from those of one request to those of another, and leaves alone
// any that someone else added.
func retag(live tag.Set, was, want provider.Request) error {
	if hasTags(was) {
		live.Remove(slices.Collect(maps.Keys(tagsOf(was))))
	}
	if was.StackID != "" && want.StackID == "" { // an import is being rolled back
		maps.DeleteFunc(live, func(key, _ string) bool { return strings.HasPrefix(key, "aws:cloudformation:") })
	}
	if !hasTags(want) {
		return nil
	}
	return live.Add(tagsOf(want), "InvalidParameterValue")
}

// retagAndMark also adds the tags that say which stack owns a resource. AWS gives them to most
// types, but not to queues or to anything in IAM.
func retagAndMark(live tag.Set, was, want provider.Request) error {
	if want.StackID == "" { // the request is Cloud Control's
		return retag(live, was, want)
	}
	live["aws:cloudformation:stack-name"] = want.StackName
	live["aws:cloudformation:stack-id"] = want.StackID
	live["aws:cloudformation:logical-id"] = want.LogicalID
	return retag(live, was, want)
}
