package hook

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/match"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// What a hook can target.
const (
	Stack        = "STACK"
	Resource     = "RESOURCE"
	ChangeSet    = "CHANGE_SET"
	CloudControl = "CLOUD_CONTROL"
)

// Unknown stands in Work for a name or an action that is not known yet, and passes every filter.
const Unknown = "?"

const configType = "AWS::CloudFormation::HookTypeConfig"

var hookTypes = [...]string{"AWS::CloudFormation::GuardHook", "AWS::CloudFormation::LambdaHook", configType}

// IsType reports whether resources of a type declare hooks.
func IsType(name string) bool { return slices.Contains(hookTypes[:], name) }

// Work is something that a hook may be asked about.
type Work struct {
	// Target is one of the constants above. Action is CREATE, UPDATE or DELETE.
	Target, Action string
	// Type is that of the resource, if the work is on one.
	Type                 string
	StackName, StackRole string
}

// Hook is one that is switched on.
type Hook struct {
	// Key names the resource that declares it.
	Key      provider.Key
	name     string
	settings provider.Properties
}

// Hooks are those of a region.
type Hooks []Hook

// Active lists the hooks that are switched on.
func Active(resources provider.Handler) Hooks {
	var hooks Hooks
	for _, typeName := range hookTypes {
		for _, identifier := range resources.List(provider.Request{Type: typeName}) {
			found, _ := resources.Read(provider.Request{Type: typeName, Identifier: identifier}) // it was just listed
			hooks = append(hooks, Declared(provider.Key{Type: typeName, ID: found.PhysicalID}, found.Properties)...)
		}
	}
	return hooks
}

// Declared gives the hook that a resource switches on, or none.
func Declared(key provider.Key, properties provider.Properties) Hooks {
	if !IsType(key.Type) {
		return nil
	}
	h := Hook{key, properties.Text("Alias"), properties}
	if key.Type == configType {
		h.name, h.settings = properties.Text("TypeName")+properties.Text("TypeArn"), configuration(properties)
	}
	if !h.enabled() {
		return nil
	}
	return Hooks{h}
}

// configuration reads a custom hook's settings, which are JSON in a string.
func configuration(properties provider.Properties) provider.Properties {
	var document provider.Properties
	_ = json.Unmarshal([]byte(properties.Text("Configuration")), &document) // what cannot be read switches nothing on
	return document.Object("CloudFormationConfiguration").Object("HookConfiguration")
}

// enabled reads the setting that switches a hook on, which has had three names. TargetStacks is the oldest.
func (h Hook) enabled() bool {
	return h.settings.Text("HookStatus") == "ENABLED" || h.settings.Text("HookInvocationStatus") == "ENABLED" || h.settings.Text("TargetStacks") == "ALL"
}

// Check gives a 501 if a hook governs the work. A hook can always be changed or deleted, or nothing could lift it.
func (hooks Hooks) Check(work Work) error {
	if work.Target == CloudControl && IsType(work.Type) {
		return nil
	}
	for _, h := range hooks {
		if h.targets(work) && (work.Target == CloudControl || h.coversStack(work)) {
			return apierr.NotImplemented("Running the hook " + h.name + ", which governs this operation,")
		}
	}
	return nil
}

// targets follows the Hooks User Guide, Hook configuration schema and Target filters. A custom hook's own
// schema may narrow its targets further, which is not read.
func (h Hook) targets(work Work) bool {
	operations := h.settings.Texts("TargetOperations")
	if len(operations) == 0 {
		operations = []string{Resource}
	}
	if !slices.Contains(operations, work.Target) {
		return false
	}
	name, filters := work.Type, h.settings.Object("TargetFilters")
	if name == "" {
		name = work.Target
	}
	if !filters.Has("Targets") {
		return passes(name, filters.Texts("TargetNames")...) && passes(work.Action, filters.Texts("Actions")...)
	}
	return slices.ContainsFunc(filters.Objects("Targets"), func(target provider.Properties) bool {
		return passes(name, target.Text("TargetName")) && passes(work.Action, target.Text("Action"))
	})
}

// coversStack follows the same guide's Stack level filters.
func (h Hook) coversStack(work Work) bool {
	filters := h.settings.Object("StackFilters")
	var results []bool
	for member, value := range map[string]string{"StackNames": work.StackName, "StackRoles": work.StackRole} {
		if filter := filters.Object(member); filter != nil {
			excluded := slices.ContainsFunc(filter.Texts("Exclude"), func(pattern string) bool { return match.Match(value, pattern) })
			results = append(results, passes(value, filter.Texts("Include")...) && !excluded)
		}
	}
	if strings.EqualFold(filters.Text("FilteringCriteria"), "ANY") && results != nil {
		return slices.Contains(results, true)
	}
	return !slices.Contains(results, false)
}

func passes(value string, patterns ...string) bool {
	return len(patterns) == 0 || value == Unknown || slices.ContainsFunc(patterns, func(pattern string) bool { return match.Match(value, pattern) })
}
