package api

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// pageSize is how many items AWS returns in one page of most listings.
const pageSize = 100

// listing is one request for a page. size is its MaxResults, if the call has one.
type listing struct {
	token *string
	size  *int32
}

// pageOf cuts one page from items that are sorted by key. describe leaves an item out by returning false.
// A token holds the key to go on from, not a position, so what is added or removed between two calls does
// not shift the second.
func pageOf[T, Summary any](a *API, l listing, items []T, key func(T) string, describe func(T) (Summary, bool)) ([]Summary, *string, error) {
	if l.token != nil {
		from, err := readToken(*l.token)
		if err != nil {
			return nil, nil, err
		}
		start, _ := slices.BinarySearchFunc(items, from, func(item T, from string) int { return strings.Compare(key(item), from) })
		items = items[start:]
	}
	summaries, size := []Summary{}, paging.Size(a.env, int(aws.ToInt32(l.size)), pageSize)
	for _, item := range items {
		summary, wanted := describe(item)
		if wanted && len(summaries) == size {
			return summaries, newToken(key(item)), nil
		} else if wanted {
			summaries = append(summaries, summary)
		}
	}
	return summaries, nil, nil
}

// page is pageOf for the items themselves.
func page[T any](a *API, l listing, items []T, key func(T) string) ([]T, *string, error) {
	return pageOf(a, l, items, key, func(item T) (T, bool) { return item, true })
}

// pageByPosition is page for a listing with no key of its own.
func pageByPosition[T any](a *API, l listing, items []T) ([]T, *string, error) {
	positions := make([]int, len(items))
	for i := range positions {
		positions[i] = i
	}
	return pageOf(a, l, positions, sortable, func(i int) (T, bool) { return items[i], true })
}

// pageBackwards returns one page, last item first, of a list that grows only at its end. describe
// also gives an item's size, since AWS ends a page of events at a megabyte.
func pageBackwards[T any](a *API, length int, token *string, describe func(i int) (T, int)) ([]T, *string, error) {
	const maxPageBytes = 1 << 20
	left := length
	if token != nil {
		text, err := readToken(*token)
		if err != nil {
			return nil, nil, err
		}
		if left, err = strconv.Atoi(text); err != nil || left < 0 || left > length {
			return nil, nil, invalidToken()
		}
	}
	items := make([]T, 0, min(left, paging.Size(a.env, 0, pageSize)))
	for bytes := 0; len(items) < cap(items) && bytes < maxPageBytes; left-- {
		item, size := describe(left - 1)
		items, bytes = append(items, item), bytes+size
	}
	if left == 0 {
		return items, nil, nil
	}
	return items, newToken(strconv.Itoa(left)), nil
}

const tokenPrefix = "next:"

func newToken(key string) *string {
	return optional(base64.RawURLEncoding.EncodeToString([]byte(tokenPrefix + key)))
}

func readToken(token string) (string, error) {
	text, err := base64.RawURLEncoding.DecodeString(token)
	key, ours := strings.CutPrefix(string(text), tokenPrefix)
	if err != nil || !ours {
		return "", invalidToken()
	}
	return key, nil
}

func invalidToken() error { return apierr.Validation("Invalid NextToken") }

// sortable writes a number so that text order is numeric order.
func sortable(n int) string { return fmt.Sprintf("%019d", n) }
