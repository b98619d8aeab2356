package engine

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/plan"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

const (
	// maxNesting stops a template that nests itself. AWS has no such quota; its own, below, allows
	// more depth than any real stack has.
	maxNesting = 20
	// MaxNestedResources is AWS's quota for one operation on a tree of stacks.
	MaxNestedResources = 2500
	maxStackName       = 128
)

// childRequest is a nested stack's resource, as its parent declares it.
type childRequest struct {
	parent     *Stack
	inherited  Settings
	name, id   string
	previous   *definition.Definition
	properties map[string]any
	changeSet  bool
}

// nameChild gives a name of the form parent-LogicalId-SUFFIX, and an id.
func (e *Engine) nameChild(parentName, logicalID string) (name, id string) {
	name = provider.JoinName(parentName, logicalID, e.env.IDs.Text(cloud.UpperAlnum, 13), maxStackName)
	return name, e.NewStackID(name)
}

// childSettings loads a nested stack's template. The child inherits its parent's capabilities,
// role, tags and notification topics. Loading may call out, so any stack may change meanwhile.
func (e *Engine) childSettings(c childRequest) (settings Settings, err error) {
	defer recoverInto(&err)
	url, _ := c.properties["TemplateURL"].(string)
	if url == "" {
		return settings, errors.New("Property TemplateURL cannot be empty.")
	}
	body, err := e.childTemplate(url)
	if err != nil {
		return settings, err
	}
	settings = Settings{
		Definition: c.previous, Capabilities: c.inherited.Capabilities, RoleARN: c.inherited.RoleARN,
		NotificationARNs: c.topics(), Tags: c.tags(),
	}
	request := e.DefinitionRequest(c.name, c.id, settings)
	request.Body, request.ChangeSet, request.Parent = body, c.changeSet, c.inherited.Definition
	request.StandIns = request.Parent.StandIns
	if err := c.passParameters(&request); err != nil {
		return settings, err
	}
	if settings.Definition, err = definition.Load(request, e.World(request.StandIns)); err != nil {
		return settings, err
	}
	return settings, c.checkSize(settings.Definition)
}

func (c childRequest) checkSize(def *definition.Definition) error {
	depth := 0
	for s := c.parent; s != nil; s = s.Parent {
		depth++
	}
	if depth > maxNesting {
		return fmt.Errorf("Stacks are nested more than %d deep. Does a template refer to itself?", maxNesting)
	}
	root := c.parent.Root()
	if root.nestedResources += len(def.Resources); root.nestedResources > MaxNestedResources {
		return errors.New("Limit on the number of resources in a single stack operation exceeded")
	}
	return nil
}

func (c childRequest) passParameters(request *definition.Request) error {
	given, _ := c.properties["Parameters"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(given)) {
		switch value, isText := given[key].(string); {
		case isText:
			request.Parameters = append(request.Parameters, types.Parameter{ParameterKey: &key, ParameterValue: &value})
		case plan.Unknown(given[key]):
			request.UnknownParameters = append(request.UnknownParameters, key)
		default:
			return errors.New("Value of property Parameters must be an object with String (or simple type) properties")
		}
	}
	return nil
}

func (c childRequest) topics() []string {
	topics := slices.Clone(c.inherited.NotificationARNs)
	own, _ := c.properties["NotificationARNs"].([]any)
	for _, topic := range own {
		if arn, known := topic.(string); known && !slices.Contains(topics, arn) {
			topics = append(topics, arn)
		}
	}
	return topics
}

func (c childRequest) tags() []types.Tag {
	merged := c.inherited.tagMap()
	own, _ := c.properties["Tags"].([]any)
	for _, item := range own {
		tag, _ := item.(map[string]any)
		if key, known := tag["Key"].(string); known {
			merged[key], _ = tag["Value"].(string)
		}
	}
	var tags []types.Tag
	for _, key := range slices.Sorted(maps.Keys(merged)) {
		tags = append(tags, types.Tag{Key: &key, Value: aws.String(merged[key])})
	}
	return tags
}

func childTimeout(properties map[string]any) *int32 {
	text, _ := properties["TimeoutInMinutes"].(string)
	if minutes, err := strconv.ParseInt(text, 10, 32); err == nil && minutes > 0 {
		return aws.Int32(int32(minutes))
	}
	return nil
}

// output reads an attribute of a nested stack.
func (s *Stack) output(attribute string) (any, error) {
	key, _ := strings.CutPrefix(attribute, "Outputs.")
	for _, output := range s.Outputs {
		if output.Key == key {
			return output.Value, nil
		}
	}
	return nil, fmt.Errorf("Output '%s' not found in stack '%s'", key, s.ID)
}
