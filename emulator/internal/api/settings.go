package api

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/transform"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// stackRequest is what CreateStack, UpdateStack and CreateChangeSet have in common.
type stackRequest struct {
	body, url     *string
	usePrevious   *bool
	parameters    []types.Parameter
	capabilities  []types.Capability
	resourceTypes []string
	topics        []string
	tags          []types.Tag
	role          *string
	rollback      *types.RollbackConfiguration
	changeSet     bool
}

// settings reads a request. What it leaves out stays as in current, and an empty list clears.
func (a *API) settings(name, id string, current engine.Settings, r stackRequest) (engine.Settings, error) {
	body, err := a.requestedTemplate(r, current)
	if err != nil {
		return current, err
	}
	if err := cmp.Or(checkTags(r.tags), checkTopics(r.topics), checkTriggers(r.rollback), a.checkRole(r.role, current)); err != nil {
		return current, err
	}
	if len(r.capabilities) > 0 && len(r.resourceTypes) > 0 {
		return current, apierr.Validation("Only one of the Capabilities and ResourceTypes parameters can be specified.")
	}
	next := current
	next.RoleARN = cmp.Or(aws.ToString(r.role), current.RoleARN)
	if r.capabilities != nil {
		next.Capabilities = r.capabilities
	}
	if r.topics != nil {
		next.NotificationARNs = r.topics
	}
	if r.tags != nil {
		next.Tags = r.tags
	}
	if r.rollback != nil {
		next.RollbackConfiguration = *r.rollback
	}
	request := a.engine.DefinitionRequest(name, id, next)
	request.Body, request.UsePreviousTemplate = body, aws.ToBool(r.usePrevious)
	request.Parameters, request.ResourceTypes, request.ChangeSet = r.parameters, r.resourceTypes, r.changeSet
	request.Capabilities = r.capabilities // a stack goes on showing those it had, but each call must acknowledge them
	if next.Definition, err = a.load(request); err != nil {
		return next, err
	}
	if r.changeSet {
		err = a.engine.CheckChangeSetHooks(name, next)
	}
	return next, cmp.Or(err, a.engine.CheckChildren(next.Definition))
}

// load returns errStale if it was slow. The slow work is remembered, so the next attempt is quick.
func (a *API) load(request definition.Request) (*definition.Definition, error) {
	if a.matcher == nil {
		a.matcher, a.calls = template.NewMatcher(a.scheduler.CallOut), transform.NewCalls(a.scheduler.CallOut)
	}
	request.Matcher, request.Calls = a.matcher, a.calls
	absences := a.scheduler.Absences()
	loaded, err := definition.Load(request, a.engine.World(request.StandIns))
	if a.scheduler.Absences() != absences {
		return nil, errStale
	}
	return loaded, err
}

func (a *API) requestedTemplate(r stackRequest, current engine.Settings) (string, error) {
	switch {
	case !aws.ToBool(r.usePrevious):
		return a.services.ForStacks().Template(r.body, r.url)
	case r.body != nil || r.url != nil:
		return "", apierr.Validation("You cannot specify both usePreviousTemplate and Template Body/Template URL")
	case current.Definition == nil:
		return "", apierr.Validation("UsePreviousTemplate cannot be used for a stack that has no template yet")
	}
	return "", nil
}

func checkTags(tags []types.Tag) error {
	seen := map[string]bool{}
	for _, tag := range tags {
		key := aws.ToString(tag.Key)
		if strings.HasPrefix(strings.ToLower(key), "aws:") {
			return apierr.Validation("aws: prefixed tag key names are not allowed for external use.")
		}
		if seen[key] {
			return apierr.Validation("Duplicate tag keys found. Please note that Tag keys are case sensitive.")
		}
		seen[key] = true
	}
	return nil
}

func checkTopics(topics []string) error {
	for _, topic := range topics {
		if parsed, err := arn.Parse(topic); err != nil || parsed.Service != "sns" {
			return apierr.Validation("Notification ARN %s is not valid", topic)
		}
	}
	return nil
}

func checkTriggers(rollback *types.RollbackConfiguration) error {
	if rollback == nil {
		return nil
	}
	for _, trigger := range rollback.RollbackTriggers {
		if kind := aws.ToString(trigger.Type); kind != "AWS::CloudWatch::Alarm" && kind != "AWS::CloudWatch::CompositeAlarm" {
			return apierr.Validation("Rollback Trigger Type not supported")
		}
		if parsed, err := arn.Parse(aws.ToString(trigger.Arn)); err != nil || !strings.HasPrefix(parsed.Resource, "alarm:") {
			return apierr.Validation("RelativeId of a Rollback Trigger's ARN is incorrect")
		}
	}
	return nil
}

// checkRole checks the role that an operation would use: the request's, or else the one that the
// stack has kept, which may since have been deleted.
func (a *API) checkRole(given *string, current engine.Settings) error {
	if role := cmp.Or(aws.ToString(given), current.RoleARN); role != "" && !a.services.ForStacks().CanAssume(role) {
		return apierr.Validation("Role %s is invalid or cannot be assumed", role)
	}
	return nil
}

// newRequestToken pairs a client's token with its request, so that a retry can be told from a reuse.
func newRequestToken[In any](text *string, request *In) engine.Token {
	if text == nil {
		return engine.Token{}
	}
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(request); err != nil {
		panic(err) // the SDK's inputs hold nothing that JSON cannot write
	}
	return engine.Token{Text: *text, Digest: string(digest.Sum(nil))}
}

// disablesRollback reads the two places where a request can say so. Express mode turns rollback
// off unless the request says otherwise.
func disablesRollback(flag *bool, config *types.DeploymentConfig) bool {
	switch {
	case flag != nil:
		return *flag
	case config == nil:
		return false
	case config.DisableRollback != nil:
		return *config.DisableRollback
	}
	return config.Mode == types.DeploymentConfigModeExpress
}
