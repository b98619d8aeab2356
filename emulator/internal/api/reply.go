package api

import (
	"time"

	"github.com/cfn-parity/cfn-parity/internal/template"
)

// optional returns nil for "", which leaves the member out.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

func optionalTime(t time.Time) *time.Time {
	if t.IsZero() {
		return nil
	}
	return &t
}

// optionalList leaves an empty list out; present makes a missing one empty.
func optionalList[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

func present[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// documentText writes a part of a template as the JSON string that AWS returns it in.
func documentText(document map[string]any) *string {
	if document == nil {
		return nil
	}
	return new(template.JSON(document))
}
