package iam

import (
	"github.com/aws/aws-sdk-go-v2/service/iam/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

func tagOperations(kind Kind) []wire.Operation[*Service] {
	return []wire.Operation[*Service]{
		holderOp(kind, "Tag%s", func(_ *Service, e *Entity, in *holderInput) (*holderOutput, error) {
			return nil, addTags(e.Tags, in.Tags)
		}),
		holderOp(kind, "Untag%s", func(_ *Service, e *Entity, in *holderInput) (*holderOutput, error) {
			e.Tags.Remove(in.TagKeys)
			return nil, nil
		}),
		holderOp(kind, "List%sTags", func(_ *Service, e *Entity, _ *holderInput) (*holderOutput, error) {
			return &holderOutput{Tags: append([]types.Tag{}, listTags(e.Tags)...), IsTruncated: new(false)}, nil
		}),
	}
}

func addTags(set tag.Set, more []types.Tag) error {
	return set.Add(tag.Collect(more, func(t types.Tag) (key, value *string) { return t.Key, t.Value }), "InvalidInput")
}

// listTags is nil for no tags, which IAM leaves out of an entity's description.
func listTags(set tag.Set) []types.Tag {
	if len(set) == 0 {
		return nil
	}
	return tag.List(set, func(key, value *string) types.Tag { return types.Tag{Key: key, Value: value} })
}
