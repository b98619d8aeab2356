package sdkcall

import (
	"fmt"
	"iter"
	"maps"
)

// maxPages ends a listing that would never end.
const maxPages = 1000

// ErrEndlessPages is the error of such a listing.
var ErrEndlessPages = fmt.Errorf("the listing repeats a NextToken, or has more than %d pages", maxPages)

// FetchPage gets the page of a listing that an input asks for.
type FetchPage func(input map[string]any) (map[string]any, error)

// Pages yields each page of a listing that goes on by NextToken. An error is the last thing that it yields.
func Pages(input map[string]any, fetch FetchPage) iter.Seq2[map[string]any, error] {
	return func(yield func(map[string]any, error) bool) {
		next, seen := input, map[string]bool{}
		for {
			page, err := fetch(next)
			token, _ := page["NextToken"].(string)
			if !yield(page, err) || err != nil || token == "" {
				return
			}
			if seen[token] || len(seen)+1 == maxPages {
				yield(nil, ErrEndlessPages)
				return
			}
			seen[token], next = true, map[string]any{}
			maps.Copy(next, input)
			next["NextToken"] = token
		}
	}
}

// List gives the objects under a member of every page. With an error it gives those that came before it.
func List(input map[string]any, member string, fetch FetchPage) (all []map[string]any, err error) {
	for page, err := range Pages(input, fetch) {
		if err != nil {
			return all, err
		}
		items, _ := page[member].([]any)
		for _, item := range items {
			if object, isObject := item.(map[string]any); isObject {
				all = append(all, object)
			}
		}
	}
	return all, nil
}
