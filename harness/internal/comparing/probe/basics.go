package probe

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/detour"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// labelPrefix and a basic's id make the label of the scenario that is about it.
const labelPrefix = "basic:"

const parameterType = "AWS::SSM::Parameter"

// basic is something that many scenarios rely on.
type basic struct {
	id string
	// fault says in a few words that it does not work.
	fault string
	// usedBy reports whether a call relies on it.
	usedBy func(result.Call) bool
	// ways are tried in order.
	ways  []detour.Way
	reach reach
}

// reach says which differences a fault in a basic accounts for.
type reach int

const (
	// alike is for those that come after a use, and look like the one in the basic's own scenario.
	alike reach = iota
	// inTemplate is alike, for a use in the latest template only.
	inTemplate
	// allAfter is for every one after a use, since the story has then gone astray.
	allAfter
	// byID is for those of a call that gave a stack's id, where the name does better.
	byID
)

// basics lists them in the order of the probe. Each may rely on those before it.
func basics() []basic {
	pathStyle, handle := []detour.Way{detour.PathStyle}, []detour.Way{detour.GateWithHandle}
	triggers := []detour.Way{detour.MisnamedTopic, detour.MisnamedQueue, detour.RejectedParameter}
	others := []detour.Way{detour.FIFOTopicForParameter, detour.MisnamedTopicForParameter, detour.MisnamedQueueForParameter}
	return []basic{
		{"ids-in-reads", "a stack cannot be read by its id", givesID(true), []detour.Way{detour.NamesInReads}, byID},
		{"change-sets", "change sets do not work", calls("cloudformation.CreateChangeSet"), nil, alike},
		{"ids-in-changes", "a stack cannot be changed by its id", givesID(false), []detour.Way{detour.NamesInChanges}, byID},
		typeBasic("topics", "AWS::SNS::Topic"),
		typeBasic("parameters", parameterType),
		{"parameter-names", "a parameter with no name is not made", holdsUnnamedParameter, []detour.Way{detour.NamedParameters}, inTemplate},
		typeBasic("handles", "AWS::CloudFormation::WaitConditionHandle"),
		typeBasic("queues", "AWS::SQS::Queue"),
		typeBasic("buckets", "AWS::S3::Bucket"),
		{"sns", "SNS does not show a stack's topic as it was declared", calls("sns."), nil, alike},
		{"ssm", "SSM does not show a stack's parameter as it was declared", calls("ssm."), nil, alike},
		{"s3", "S3 does not keep an object in a stack's bucket", calls("s3."), nil, alike},
		{"template-urls", "a template cannot be given by a virtual-hosted URL", holds(`"TemplateURL":"https://`), pathStyle, inTemplate},
		{"nested-stacks", "nested stacks do not work", holdsType(events.StackType), pathStyle, inTemplate},
		{"child-ids", "a stack's events do not give its nested stack's id", holdsType(events.StackType), nil, alike},
		{"failures", "a FIFO topic without its suffix does not fail", holds(detour.TriggerLabel), triggers, allAfter},
		{"rejected-values", "a parameter that breaks its own pattern does not fail", holds(`\"Value\":\"letters\"`), others, allAfter},
		{"full-buckets", "a bucket that holds an object does not fail to delete", holds(`"Key":"blocker"`), nil, allAfter},
		{"gates", "a wait condition does not hold its stack", holds(detour.GateTimeout), handle, allAfter},
		{"signals", "a signal does not end a wait", calls("cloudformation.SignalResource"), handle, allAfter},
	}
}

func basicOf(id string) (basic, bool) {
	all := basics()
	if i := slices.IndexFunc(all, func(b basic) bool { return b.id == id }); i >= 0 {
		return all[i], true
	}
	return basic{}, false
}

func typeBasic(id, resourceType string) basic {
	return basic{id, "a plain " + resourceType + " is not made", holdsType(resourceType), nil, inTemplate}
}

// holdsType finds the name of a type in JSON or YAML, but not at the start of a longer one.
func holdsType(name string) func(result.Call) bool {
	inJSON, inYAML := holds(name+`\"`), holds(name+`\n`)
	return func(call result.Call) bool { return inJSON(call) || inYAML(call) }
}

func holdsUnnamedParameter(call result.Call) bool {
	var template struct {
		Resources map[string]struct {
			Type       string               `yaml:"Type"`
			Properties map[string]yaml.Node `yaml:"Properties"`
		} `yaml:"Resources"`
	}
	// Whatever can be read of a template that is wrong elsewhere still counts.
	_ = yaml.Unmarshal([]byte(gjson.GetBytes(call.Input, "TemplateBody").Str+gjson.GetBytes(call.Input, "Body").Str), &template)
	for _, resource := range template.Resources {
		if _, named := resource.Properties["Name"]; resource.Type == parameterType && !named {
			return true
		}
	}
	return false
}

func holds(text string) func(result.Call) bool {
	return func(call result.Call) bool { return bytes.Contains(call.Input, []byte(text)) }
}

func calls(prefix string) func(result.Call) bool {
	return func(call result.Call) bool { return strings.HasPrefix(call.Operation, prefix) }
}

func givesID(toRead bool) func(result.Call) bool {
	return func(call result.Call) bool {
		return transcript.Call{Operation: call.Operation}.OnlyReads() == toRead && detour.NameIn(gjson.GetBytes(call.Input, "StackName").Str) != ""
	}
}

// isUsedBefore reports whether the call of a difference, or one before it, relied on the basic.
func (b basic) isUsedBefore(s *result.Scenario, d result.Difference) bool {
	made := s.Calls[:min(max(d.Call, 0), len(s.Calls))]
	if b.reach == inTemplate {
		made = latestTemplate(made)
	}
	return slices.ContainsFunc(made, b.usedBy)
}

// latestTemplate gives the last call that has a template, with the uploads just before it.
func latestTemplate(made []result.Call) []result.Call {
	for end, call := range slices.Backward(made) {
		if gjson.GetBytes(call.Input, "TemplateBody").Exists() || gjson.GetBytes(call.Input, "TemplateURL").Exists() {
			start := end
			for start > 0 && made[start-1].Operation == "s3.PutObject" {
				start--
			}
			return made[start : end+1]
		}
	}
	return nil
}
