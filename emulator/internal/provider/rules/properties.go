package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// A path is like "Targets/RoleArn". It goes through every item of each list on its way.

func collect[T any](found []T, value any, path string) []T {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			found = collect(found, item, path)
		}
		return found
	case map[string]any:
		if path != "" {
			key, rest, _ := strings.Cut(path, "/")
			return collect(found, value[key], rest)
		}
	}
	if wanted, ok := value.(T); ok && path == "" {
		return append(found, wanted)
	}
	return found
}

func texts(p provider.Properties, path string) []string {
	return collect[string](nil, map[string]any(p), path)
}

// text returns the first text at a path, or "".
func text(p provider.Properties, path string) string { return append(texts(p, path), "")[0] }

func objects(p provider.Properties, path string) (found []provider.Properties) {
	for _, object := range collect[map[string]any](nil, map[string]any(p), path) {
		found = append(found, object)
	}
	return found
}

// number returns the first number at a path, or otherwise.
func number(p provider.Properties, path string, otherwise int) int {
	if n, ok := parseNumber(text(p, path)); ok {
		return n
	}
	return otherwise
}

// countGiven counts how many of the members are there, and are neither empty text nor an empty list.
func countGiven(p provider.Properties, names ...string) (count int) {
	for _, name := range names {
		if list, isList := p[name].([]any); p.Has(name) && p[name] != "" && (!isList || len(list) > 0) {
			count++
		}
	}
	return count
}

func has(p provider.Properties, name string) bool { return countGiven(p, name) == 1 }

// repeated returns a value that occurs twice, or "".
func repeated(values []string) string {
	sorted := slices.Sorted(slices.Values(values))
	for i := 1; i < len(sorted); i++ {
		if sorted[i] == sorted[i-1] && sorted[i] != "" {
			return sorted[i]
		}
	}
	return ""
}

// mentions reports whether some text inside a value contains a name.
func mentions(value any, name string) bool {
	switch value := value.(type) {
	case string:
		return strings.Contains(value, name)
	case []any:
		return slices.ContainsFunc(value, func(item any) bool { return mentions(item, name) })
	case map[string]any:
		for _, member := range value {
			if mentions(member, name) {
				return true
			}
		}
	}
	return false
}

func oneOf(value string, choices ...string) bool { return slices.Contains(choices, value) }

// parseNumber drops any fraction.
func parseNumber(text string) (int, bool) {
	const huge = 1 << 40
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return int(min(max(n, -huge), huge)), err == nil
}
