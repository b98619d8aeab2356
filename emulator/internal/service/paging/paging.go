package paging

import (
	"cmp"
	"encoding/base64"
	"slices"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Rule is how one listing pages.
type Rule struct {
	// Size is the length of a page when the caller asks for none.
	Size int
	// BadToken is the error code for a token that the listing did not give.
	BadToken string
}

// Request is the page that a caller asked for. Either member may be nil.
type Request struct {
	Token *string
	Limit *int32
}

// Page returns one page of items in the order of their keys, and the next page's token or nil. A
// token holds a key, not a position, so items that come and go between calls shift nothing. A nil
// keep keeps every item.
func Page[V any](env *cloud.Env, rule Rule, request Request, items map[string]V, keep func(V) bool) ([]V, *string, error) {
	from, err := base64.RawURLEncoding.DecodeString(aws.ToString(request.Token))
	if err != nil {
		return nil, nil, apierr.New(rule.BadToken, "The specified token is not valid.")
	}
	size := Size(env, int(aws.ToInt32(request.Limit)), rule.Size)
	var keys []string
	for key, item := range items {
		if key >= string(from) && (keep == nil || keep(item)) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	var next *string
	if len(keys) > size {
		keys, next = keys[:size], new(base64.RawURLEncoding.EncodeToString([]byte(keys[size])))
	}
	return Convert(keys, func(key string) V { return items[key] }), next, nil
}

// Size is the length of a page: what was asked for, else the usual, within the emulator's own cap.
func Size(env *cloud.Env, asked, usual int) int {
	size := cmp.Or(max(asked, 0), usual)
	if env.PageSize > 0 {
		return min(size, env.PageSize)
	}
	return size
}

// Convert turns a page into what a reply lists. The result is never nil, since a nil list would be
// absent from the reply where AWS sends an empty one.
func Convert[V, T any](page []V, describe func(V) T) []T {
	described := make([]T, len(page))
	for i, item := range page {
		described[i] = describe(item)
	}
	return described
}
