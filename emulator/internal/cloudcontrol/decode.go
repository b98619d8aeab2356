package cloudcontrol

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// maxDepth bounds the nesting of a document, and the parts of a path in a patch.
const maxDepth = 64

// decode reads one JSON value, and keeps its numbers as they are spelt.
func decode[T any](text []byte, kind string) (typed T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return typed, err
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return typed, errors.New("there is more text after its end")
	}
	if depthOf(value) > maxDepth {
		return typed, fmt.Errorf("it is nested more deeply than this emulator's limit of %d", maxDepth)
	}
	typed, ok := value.(T)
	if !ok {
		return typed, errors.New("it is not " + kind)
	}
	return typed, nil
}

func depthOf(value any) (depth int) {
	switch value := value.(type) {
	case map[string]any:
		for _, member := range value {
			depth = max(depth, 1+depthOf(member))
		}
	case []any:
		for _, item := range value {
			depth = max(depth, 1+depthOf(item))
		}
	}
	return depth
}

// readObject reads the member of a request that holds a JSON object.
func readObject(member, text string) (map[string]any, error) {
	object, err := decode[map[string]any]([]byte(text), "an object")
	if err != nil {
		return nil, invalid("%s cannot be read as JSON: %v", member, err)
	}
	return object, nil
}
