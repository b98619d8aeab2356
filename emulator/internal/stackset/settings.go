package stackset

import (
	"cmp"
	"maps"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

const (
	defaultAdministrationRole = "AWSCloudFormationStackSetAdministrationRole"
	defaultExecutionRole      = "AWSCloudFormationStackSetExecutionRole"
)

// Settings are what an update of a set replaces. They never change, so any account's work may read them.
type Settings struct {
	Body, Description string
	Capabilities      []types.Capability
	Tags              []types.Tag
	// AdministrationRole is an ARN, and ExecutionRole a name in each instance's account.
	AdministrationRole, ExecutionRole string

	declared []template.Parameter
	// values has one for each declared parameter.
	values values
}

// values are parameters' values, by key. They are replaced whole, never changed.
type values map[string]string

func (s *Service) defaultAdministrationRole() string {
	return "arn:" + s.env.Partition() + ":iam::" + s.env.Account + ":role/" + defaultAdministrationRole
}

func (s *Service) firstSettings(in *cfn.CreateStackSetInput) (_ *Settings, err error) {
	settings := &Settings{
		Description: aws.ToString(in.Description), Capabilities: in.Capabilities, Tags: in.Tags,
		AdministrationRole: cmp.Or(aws.ToString(in.AdministrationRoleARN), s.defaultAdministrationRole()),
		ExecutionRole:      cmp.Or(aws.ToString(in.ExecutionRoleName), defaultExecutionRole),
	}
	var inherited values
	switch {
	case in.StackId == nil:
		settings.Body, err = s.Resources.Services.ForStacks().Template(in.TemplateBody, in.TemplateURL)
	case in.TemplateBody != nil || in.TemplateURL != nil:
		err = apierr.Validation("You cannot specify both StackId and Template Body/Template URL")
	default:
		var model existingStack
		model, err = s.findStack(*in.StackId)
		settings.Body, inherited = model.body, model.values
	}
	if err != nil {
		return nil, err
	}
	return settings, s.bind(settings, in.Parameters, nil, inherited)
}

// nextSettings reads an update. What it leaves out stays as it is, apart from the capabilities.
func (s *Service) nextSettings(current *Settings, in *cfn.UpdateStackSetInput) (_ *Settings, err error) {
	if in.AdministrationRoleARN == nil && current.AdministrationRole != s.defaultAdministrationRole() {
		return nil, apierr.Validation("AdministrationRoleARN must be specified, since the StackSet has a customized administration role")
	}
	next := *current
	next.Capabilities = in.Capabilities
	next.Description = cmp.Or(aws.ToString(in.Description), current.Description)
	next.AdministrationRole = cmp.Or(aws.ToString(in.AdministrationRoleARN), current.AdministrationRole)
	next.ExecutionRole = cmp.Or(aws.ToString(in.ExecutionRoleName), current.ExecutionRole)
	if in.Tags != nil {
		next.Tags = in.Tags
	}
	var inherited values
	switch {
	case !aws.ToBool(in.UsePreviousTemplate):
		next.Body, err = s.Resources.Services.ForStacks().Template(in.TemplateBody, in.TemplateURL)
	case in.TemplateBody != nil || in.TemplateURL != nil:
		err = apierr.Validation("You cannot specify both usePreviousTemplate and Template Body/Template URL")
	case in.Parameters == nil:
		inherited = current.values
	}
	if err != nil {
		return nil, err
	}
	return &next, s.bind(&next, in.Parameters, current.values, inherited)
}

// bind checks the template, and gives each parameter a value: the request's, an inherited one, or
// its default. It may call out. Constraints are left to each instance's stack.
func (s *Service) bind(settings *Settings, given []types.Parameter, previous, inherited values) (err error) {
	if settings.declared, err = definition.CheckForSet(settings.Body, settings.Capabilities, s.Engine.World(false)); err != nil {
		return err
	}
	if err := settings.checkParameters(given); err != nil {
		return err
	}
	for _, p := range given {
		if _, had := previous[*p.ParameterKey]; aws.ToBool(p.UsePreviousValue) && !had {
			return invalidParameter(p, "Cannot specify usePreviousValue as true for a parameter key not in the previous template")
		}
	}
	settings.values = values{}
	for _, p := range settings.declared {
		if p.Default != nil {
			settings.values[p.Name] = *p.Default
		}
	}
	maps.Copy(settings.values, inherited)
	maps.Copy(settings.values, previous.replacedBy(given))
	var missing []string
	for _, p := range settings.declared {
		if _, has := settings.values[p.Name]; !has {
			missing = append(missing, p.Name)
		}
	}
	if missing != nil {
		return apierr.Validation("Parameters: %s must have values", template.Bracket(missing))
	}
	return nil
}

// checkParameters checks a request's parameters, or its overrides.
func (s *Settings) checkParameters(given []types.Parameter) error {
	declared := make(map[string]bool, len(s.declared))
	for _, p := range s.declared {
		declared[p.Name] = true
	}
	var undeclared []string
	for _, p := range given {
		switch key, usePrevious := aws.ToString(p.ParameterKey), aws.ToBool(p.UsePreviousValue); {
		case !declared[key]:
			undeclared = append(undeclared, key)
		case usePrevious && aws.ToString(p.ParameterValue) != "":
			return invalidParameter(p, "Cannot specify usePreviousValue as true and non empty value for a parameter")
		case !usePrevious && p.ParameterValue == nil:
			return invalidParameter(p, "Need to specify either usePreviousValue as true or a value for the parameter")
		}
	}
	if undeclared != nil {
		return apierr.Validation("Parameters: %s do not exist in the template", template.Bracket(undeclared))
	}
	return nil
}

func invalidParameter(p types.Parameter, why string) error {
	return apierr.Validation("Invalid input for parameter key %s. %s", *p.ParameterKey, why)
}

// replacedBy returns the values that a checked list gives. One that it leaves out is dropped.
func (v values) replacedBy(given []types.Parameter) values {
	next := make(values, len(given))
	for _, p := range given {
		if key := *p.ParameterKey; !aws.ToBool(p.UsePreviousValue) {
			next[key] = *p.ParameterValue
		} else if value, had := v[key]; had {
			next[key] = value
		}
	}
	return next
}

// Parameters lists the set's parameters as AWS shows them.
func (s *Settings) Parameters() []types.Parameter { return s.show(s.values) }

// show lists values in the template's order, with NoEcho ones masked.
func (s *Settings) show(v values) []types.Parameter {
	shown := []types.Parameter{}
	for _, p := range s.declared {
		value, has := v[p.Name]
		if p.NoEcho {
			value = "****"
		}
		if has {
			shown = append(shown, types.Parameter{ParameterKey: &p.Name, ParameterValue: &value, UsePreviousValue: new(false)})
		}
	}
	return shown
}

// parametersWith lists what an instance's stack is given. An override outlives its parameter, unused.
func (s *Settings) parametersWith(overrides values) (parameters []types.Parameter) {
	for _, key := range slices.Sorted(maps.Keys(s.values)) {
		value, overridden := overrides[key]
		if !overridden {
			value = s.values[key]
		}
		parameters = append(parameters, types.Parameter{ParameterKey: &key, ParameterValue: &value})
	}
	return parameters
}
