package cloudcontrol

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// validate refuses properties that break their schema, in the words of the validator that AWS uses here.
func (a *API) validate(t *schema.Type, properties map[string]any) error {
	var reasons []string
	for _, problem := range a.Dispatcher.Problems(t, properties) {
		switch parent, key := cutLast(problem.Path); {
		case problem.Missing != "":
			reasons = append(reasons, requiredKey(problem.Path, problem.Missing))
		case strings.HasPrefix(problem.Reason, "Unsupported property"):
			reasons = append(reasons, "#"+parent+": extraneous key ["+key+"] is not permitted")
		default:
			reasons = append(reasons, problem.Reason)
		}
	}
	if reasons == nil {
		return nil
	}
	return invalid("Model validation failed (%s)", strings.Join(reasons, "\n"))
}

func requiredKey(path, name string) string {
	return "#" + path + ": required key [" + name + "] not found"
}

func cutLast(path string) (parent, key string) {
	i := strings.LastIndexByte(path, '/')
	return path[:max(i, 0)], path[i+1:]
}
