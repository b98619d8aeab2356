package s3

import (
	"maps"
	"net/http"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
)

type tagElement struct{ Key, Value *string }

type tagging struct {
	TagSet struct{ Tag []tagElement }
}

func addTags(set tag.Set, list []tagElement) error {
	return set.Add(tag.Collect(list, func(t tagElement) (key, value *string) { return t.Key, t.Value }), "InvalidTag")
}

// serveTags serves the tags of a bucket or of an object.
func (r *request) serveTags(tags tag.Set) error {
	var document tagging
	if r.HTTP.Method == http.MethodGet {
		if len(tags) == 0 && r.at.Key == "" {
			return refusal(http.StatusNotFound, "NoSuchTagSet", "The TagSet does not exist")
		}
		document.TagSet.Tag = tag.List(tags, func(key, value *string) tagElement { return tagElement{key, value} })
		return r.send("Tagging", document)
	}
	if r.HTTP.Method == http.MethodPut {
		if err := parse(r.Body, &document); err != nil {
			return err
		}
	}
	// The set is replaced whole, so a caller repeats the tags that CloudFormation wrote.
	given := slices.DeleteFunc(document.TagSet.Tag, func(t tagElement) bool {
		_, has := tags[aws.ToString(t.Key)]
		return has && tag.IsReserved(aws.ToString(t.Key))
	})
	replacement := tag.Set{}
	if err := addTags(replacement, given); err != nil {
		return err
	}
	tags.Remove(slices.Collect(maps.Keys(tags)))
	maps.Copy(tags, replacement)
	return r.noContent(nil)
}
