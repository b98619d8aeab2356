package drift

import (
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// WriteOnly lists, each like /Code/ZipFile, the write-only properties that are given.
func WriteOnly(t *schema.Type, properties map[string]any) (paths []string) {
	for _, path := range t.WriteOnly {
		if At(properties, "/"+path) != nil {
			paths = append(paths, "/"+path)
		}
	}
	return paths
}

// At returns the value at a path such as /Tags/0/Key, or nil. Every part of a masked value is the mask.
func At(value any, path string) any {
	for key := range strings.SplitSeq(path[1:], "/") {
		switch holder := value.(type) {
		case map[string]any:
			value = holder[key]
		case []any:
			i, err := strconv.Atoi(key)
			if err != nil || i < 0 || i >= len(holder) {
				return nil
			}
			value = holder[i]
		default:
			if value != Mask {
				return nil
			}
		}
	}
	return value
}
