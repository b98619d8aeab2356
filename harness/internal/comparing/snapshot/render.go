package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
)

// lineWidth is how long a value may be and still stay on one line.
const lineWidth = 100

// render writes a document as JSON for people to review, without a final
// newline. Small values and events take one line each, and the members that say
// what an object is come first. Every line but the first starts with margin.
func render(doc any, margin string) string {
	line := inline(doc)
	object, isObject := doc.(map[string]any)
	list, isList := doc.([]any)
	if len(line) <= lineWidth || !isObject && !isList || object["EventId"] != nil {
		return line
	}
	if list, ok := object[pattern.Unordered]; ok {
		return `{"` + pattern.Unordered + `": ` + render(list, margin) + "}"
	}
	inner := margin + "  "
	indented := func(part any) string { return render(part, inner) }
	if isList {
		return "[\n" + inner + strings.Join(elements(list, indented), ",\n"+inner) + "\n" + margin + "]"
	}
	return "{\n" + inner + strings.Join(members(object, indented), ",\n"+inner) + "\n" + margin + "}"
}

func inline(doc any) string {
	switch doc := doc.(type) {
	case []any:
		return "[" + strings.Join(elements(doc, inline), ", ") + "]"
	case map[string]any:
		return "{" + strings.Join(members(doc, inline), ", ") + "}"
	}
	return string(result.JSON(doc))
}

func elements(list []any, render func(any) string) []string {
	parts := make([]string, len(list))
	for i, element := range list {
		parts[i] = render(element)
	}
	return parts
}

func members(object map[string]any, render func(any) string) []string {
	keys := slices.SortedFunc(maps.Keys(object), func(a, b string) int { return cmp.Or(rank(a)-rank(b), strings.Compare(a, b)) })
	parts := make([]string, len(keys))
	for i, key := range keys {
		parts[i] = inline(key) + ": " + render(object[key])
	}
	return parts
}

// leading lists the keys that come before all others: a snapshot's own, and then
// those by which a reader knows an event or a resource.
var leading = [...]string{
	"format", "scenario", "evidence", "source", "recorded", "region", "fingerprint", "refuted", "checks", "fact", "step", "claim", "stopped", "key", "operation",
	"LogicalResourceId", "ResourceStatus", "ResourceStatusReason", "PhysicalResourceId",
}

func rank(key string) int {
	if i := slices.Index(leading[:], key); i >= 0 {
		return i
	}
	return len(leading)
}

// text gives the content of the snapshot's file, without the final newline.
func (s *Snapshot) text() string {
	doc, _ := pattern.Decode(result.JSON(s)) // what was just encoded decodes
	return render(doc, "")
}
