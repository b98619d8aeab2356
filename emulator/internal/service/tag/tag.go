package tag

import (
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

const (
	maxTags        = 50
	maxKeyLength   = 128
	maxValueLength = 256
)

// Set is the tags of one resource. CloudFormation writes its own "aws:" tags straight into it.
type Set map[string]string

// Collect reads an API's list of tags.
func Collect[T any](list []T, pair func(T) (key, value *string)) Set {
	set := make(Set, len(list))
	for _, item := range list {
		key, value := pair(item)
		set[aws.ToString(key)] = aws.ToString(value)
	}
	return set
}

// List returns the tags as an API lists them, in the order of their keys. It is never nil.
func List[T any](set Set, item func(key, value *string) T) []T {
	list := make([]T, 0, len(set))
	for _, key := range slices.Sorted(maps.Keys(set)) {
		list = append(list, item(&key, new(set[key])))
	}
	return list
}

// Add adds a user's tags: all of them, or none and an error with the service's own code.
func (s Set) Add(more Set, errorCode string) error {
	count := len(more)
	for key := range s {
		if _, again := more[key]; !again && !IsReserved(key) {
			count++
		}
	}
	if count > maxTags {
		return apierr.New(errorCode, "A resource cannot have more than %d tags.", maxTags)
	}
	for _, key := range slices.Sorted(maps.Keys(more)) {
		switch {
		case IsReserved(key):
			return apierr.New(errorCode, "Tag keys beginning with aws: are reserved for system use.")
		case key == "" || utf8.RuneCountInString(key) > maxKeyLength:
			return apierr.New(errorCode, "A tag key must have from 1 to %d characters.", maxKeyLength)
		case utf8.RuneCountInString(more[key]) > maxValueLength:
			return apierr.New(errorCode, "A tag value cannot have more than %d characters.", maxValueLength)
		}
	}
	maps.Copy(s, more)
	return nil
}

// Remove removes a user's tags. Reserved ones stay.
func (s Set) Remove(keys []string) {
	for _, key := range keys {
		if !IsReserved(key) {
			delete(s, key)
		}
	}
}

// IsReserved reports whether only AWS may write a key.
func IsReserved(key string) bool { return len(key) >= 4 && strings.EqualFold(key[:4], "aws:") }
