package history

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

// Read reads files of events as one history. Stack, if given, chooses among the stacks in them.
func Read(paths []string, stack string) (*History, error) {
	var all []*Event
	var names []string
	for _, path := range paths {
		text, err := userfile.Kind{Name: "file of events", MaxMiB: 32}.ReadText(path)
		if err != nil {
			return nil, err
		}
		path = userfile.NameOf(path)
		names = append(names, path)
		tooMany := fmt.Errorf("%s: there are more than %d events, which is the limit", path, maxEvents)
		if len(all)+countEvents(text) > maxEvents {
			return nil, tooMany
		}
		found, err := parse(path, text)
		if err != nil {
			return nil, err
		}
		if all = append(all, found...); len(all) > maxEvents {
			return nil, tooMany
		}
	}
	h, err := assemble(all, stack)
	if _, namesItsFile := errors.AsType[eventError](err); namesItsFile {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", strings.Join(names, ", "), err)
	}
	return h, h.refuseFiltered()
}

// countEvents goes by a key that every event has, in JSON or YAML. That is far quicker than to parse them,
// but it misses a key that is written in an unusual way.
func countEvents(text []byte) int {
	text = bytes.ToLower(text)
	return bytes.Count(text, []byte(`logicalresourceid"`)) + bytes.Count(text, []byte("logicalresourceid:"))
}

// refuseFiltered recognises a list of only the failures, in which a resource fails twice with nothing between.
func (h *History) refuseFiltered() error {
	if slices.ContainsFunc(h.Events, func(e *Event) bool { return !strings.HasSuffix(e.Status, "_FAILED") }) {
		return nil
	}
	failed := map[[2]string]bool{}
	for _, e := range h.Events {
		key := [2]string{e.Stack.ID, e.LogicalID}
		if failed[key] {
			return e.Errorf("the events hold only failures, of more than one attempt; save them all, without --query")
		}
		failed[key] = true
	}
	return nil
}
