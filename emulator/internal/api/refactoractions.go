package api

import (
	"strings"

	cfn "github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/engine"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
)

func (a *API) listStackRefactorActions(in *cfn.ListStackRefactorActionsInput) (*cfn.ListStackRefactorActionsOutput, error) {
	r, err := a.refactor(in.StackRefactorId)
	if err != nil {
		return nil, err
	}
	actions, next, err := pageByPosition(a, listing{in.NextToken, in.MaxResults}, refactorActions(r))
	return &cfn.ListStackRefactorActionsOutput{StackRefactorActions: actions, NextToken: next}, err
}

func refactorActions(r *engine.Refactor) (actions []types.StackRefactorAction) {
	if status, _ := r.Status(); status != types.StackRefactorStatusCreateComplete {
		return nil
	}
	for _, part := range r.Parts {
		if part.Creates() {
			actions = append(actions, types.StackRefactorAction{
				Action: types.StackRefactorActionTypeCreate, Entity: types.StackRefactorActionEntityStack,
				Description: new("Stack " + part.ID + " created."), Detection: types.StackRefactorDetectionManual,
				TagResources: []types.Tag{}, UntagResources: []string{},
			})
		}
	}
	return append(actions, paging.Convert(r.Moves, describeMove)...)
}

func describeMove(move *engine.Move) types.StackRefactorAction {
	locate := func(at engine.Location) *types.ResourceLocation {
		return &types.ResourceLocation{StackName: &at.ID, LogicalResourceId: &at.LogicalID}
	}
	action := types.StackRefactorAction{
		Action: types.StackRefactorActionTypeMove, Entity: types.StackRefactorActionEntityResource,
		PhysicalResourceId: &move.PhysicalID, Description: new("No configuration changes detected."),
		Detection:       types.StackRefactorDetectionAuto,
		ResourceMapping: &types.ResourceMapping{Source: locate(move.From), Destination: locate(move.To)},
		TagResources:    present(tagsAt(move, move.To)),
		UntagResources:  present(paging.Convert(tagsAt(move, move.From), func(tag types.Tag) string { return *tag.Key })),
	}
	if move.Mapped {
		action.Detection = types.StackRefactorDetectionManual
	}
	if move.Provisional {
		action.Description = new("Resource configuration changes will be validated during refactor execution.")
	}
	return action
}

// tagsAt lists the tags that a stack gives a resource. Queues and IAM's resources do not get those
// that name the stack.
func tagsAt(move *engine.Move, at engine.Location) []types.Tag {
	switch name := move.Schema.Name; {
	case !move.Schema.Taggable:
		return nil
	case strings.HasPrefix(name, "AWS::IAM::"), name == "AWS::SQS::Queue":
		return at.Tags
	}
	return append([]types.Tag{
		{Key: new("aws:cloudformation:stack-name"), Value: &at.Name},
		{Key: new("aws:cloudformation:logical-id"), Value: &at.LogicalID},
		{Key: new("aws:cloudformation:stack-id"), Value: &at.ID},
	}, at.Tags...)
}
