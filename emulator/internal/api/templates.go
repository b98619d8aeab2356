package api

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/definition"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func (a *API) validateTemplate(in *cfn.ValidateTemplateInput) (*cfn.ValidateTemplateOutput, error) {
	url := in.TemplateURL
	if in.TemplateBody != nil {
		url = nil // given both, this call uses the body
	}
	body, err := a.services.ForStacks().Template(in.TemplateBody, url)
	if err != nil {
		return nil, err
	}
	return definition.Validate(body, a.engine.World(false))
}

func (a *API) getTemplateSummary(in *cfn.GetTemplateSummaryInput) (*cfn.GetTemplateSummaryOutput, error) {
	summarise := definition.Summarise
	if config := in.TemplateSummaryConfig; config != nil && aws.ToBool(config.TreatUnrecognizedResourceTypesAsWarnings) {
		summarise = definition.SummariseLeniently
	}
	if in.StackSetName != nil {
		set, err := a.stackSet(in.StackSetName, in.CallAs)
		if err != nil {
			return nil, err
		}
		return summarise(set.Body, a.engine.World(false))
	}
	if in.StackName == nil {
		body, err := a.services.ForStacks().Template(in.TemplateBody, in.TemplateURL)
		if err != nil {
			return nil, err
		}
		return summarise(body, a.engine.World(false))
	}
	s, err := a.stack(in.StackName, missingWithID)
	if err != nil {
		return nil, err
	}
	if s.Definition == nil {
		return nil, apierr.Validation("GetTemplateSummary cannot be called on REVIEW_IN_PROGRESS stacks.")
	}
	return summarise(s.Definition.ProcessedBody(), a.engine.World(false))
}

func (a *API) getTemplate(in *cfn.GetTemplateInput) (*cfn.GetTemplateOutput, error) {
	def, err := a.definitionOf(in.StackName, in.ChangeSetName)
	if err != nil {
		return nil, err
	}
	if def == nil {
		return &cfn.GetTemplateOutput{TemplateBody: new(string), StagesAvailable: []types.TemplateStage{}}, nil
	}
	body := def.ProcessedBody() // the API's default stage
	if in.TemplateStage == types.TemplateStageOriginal {
		body = def.Body
	}
	return &cfn.GetTemplateOutput{TemplateBody: &body, StagesAvailable: in.TemplateStage.Values()}, nil
}

// definitionOf returns nil for a stack in review, which has no template yet.
func (a *API) definitionOf(stackName, changeSetName *string) (*definition.Definition, error) {
	switch {
	case changeSetName == nil && stackName == nil:
		return nil, apierr.Validation("StackName is required if ChangeSetName is not specified.")
	case changeSetName == nil:
		s, err := a.stack(stackName, missingWithID)
		if err != nil {
			return nil, err
		}
		return s.Definition, nil
	case stackName == nil && !isARN(*changeSetName):
		return nil, apierr.Validation("StackName is a required parameter.")
	}
	c, err := a.changeSet(changeSetName, stackName)
	if err != nil {
		return nil, err
	}
	return c.Definition, nil
}
