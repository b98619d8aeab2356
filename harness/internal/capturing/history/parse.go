package history

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// reader finds events at any depth, so that it does not matter what a tool has wrapped them in.
type reader struct {
	path  string
	found []*Event
}

// members are an object's scalars, by their names in lower case.
type members map[string]string

func (r *reader) note(object members, line int) {
	if _, isEvent := object["resourcestatus"]; !isEvent {
		return
	}
	e := &Event{Event: events.Read(func(name string) string { return object[strings.ToLower(name)] }), Place: fmt.Sprintf("%s:%d", r.path, line)}
	_, e.listsID = object["physicalresourceid"]
	e.Status, e.Reason = strings.ToUpper(e.Status), strings.Map(inXML, e.Reason)
	r.found = append(r.found, e)
}

// inXML replaces what no reply can carry, such as the escapes in a coloured log.
func inXML(r rune) rune {
	if r < ' ' && !strings.ContainsRune("\t\n\r", r) {
		return unicode.ReplacementChar
	}
	return r
}

func parse(path string, text []byte) ([]*Event, error) {
	r := &reader{path: path}
	read := r.readYAML
	if start := bytes.TrimSpace(text); bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")) {
		read = r.readJSON
	}
	if err := read(text); err != nil {
		return nil, err
	}
	if len(r.found) == 0 {
		return nil, fmt.Errorf("%s: it holds no stack events; save the output of aws cloudformation describe-stack-events --output json", path)
	}
	for _, e := range r.found {
		if e.LogicalID == "" || e.Type == "" || e.Status == "" {
			return nil, fmt.Errorf("%s: an event needs a LogicalResourceId, a ResourceType and a ResourceStatus", e.Place)
		}
	}
	if !slices.ContainsFunc(r.found, func(e *Event) bool {
		return e.ID != "" || e.Timestamp != "" || e.StackName != "" || e.Type == events.StackType
	}) {
		return nil, fmt.Errorf("%s: it lists resources, not events; save the output of aws cloudformation describe-stack-events", path)
	}
	oldestFirst(r.found)
	return r.found, nil
}

// readJSON takes any number of documents, and keeps the whole events of one that was cut short.
func (r *reader) readJSON(text []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(bytes.TrimRight(text, " \r\n"))) // it may end inside a string
	decoder.UseNumber()
	line, counted := 1, int64(0)
	lineNow := func() int {
		line, counted = line+bytes.Count(text[counted:decoder.InputOffset()], []byte("\n")), decoder.InputOffset()
		return line
	}
	for {
		_, err := r.jsonValue(decoder, lineNow, 0)
		switch {
		case err == nil:
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
			return nil
		default:
			return fmt.Errorf("%s:%d: it is not JSON: %w", r.path, lineNow(), err)
		}
	}
}

// jsonValue gives a scalar as text. PowerShell writes a status as {"Value": status}, which counts as one.
func (r *reader) jsonValue(decoder *json.Decoder, lineNow func() int, depth int) (string, error) {
	token, err := decoder.Token()
	opening, opens := token.(json.Delim)
	switch {
	case err != nil || token == nil:
		return "", err
	case !opens:
		return fmt.Sprint(token), nil
	case depth > userfile.MaxDepth:
		return "", fmt.Errorf("it is nested more than %d deep", userfile.MaxDepth)
	}
	object, line := members{}, lineNow()
	for decoder.More() {
		var key string
		if opening == '{' {
			if key, err = r.jsonValue(decoder, lineNow, depth); err != nil {
				return "", err
			}
		}
		if object[strings.ToLower(key)], err = r.jsonValue(decoder, lineNow, depth+1); err != nil {
			return "", err
		}
	}
	if _, err := decoder.Token(); err != nil {
		return "", err
	}
	r.note(object, line)
	return object["value"], nil
}

// readYAML drops the last event of a file that was cut short, since nothing marks the end of one.
func (r *reader) readYAML(text []byte) error {
	err := r.yamlDocuments(text)
	if err != nil {
		if r.found = nil; r.yamlDocuments(text[:lastItemStart(text)]) == nil && len(r.found) > 0 {
			return nil
		}
	}
	if err != nil {
		return fmt.Errorf("%s: it is neither JSON nor YAML (save the events with --output json): %w", r.path, err)
	}
	if n := len(r.found); n > 1 && !r.found[n-1].asCompleteAs(r.found[0]) {
		r.found = r.found[:n-1]
	}
	return nil
}

func lastItemStart(text []byte) (start int) {
	at := 0
	for line := range bytes.Lines(text) {
		if bytes.HasPrefix(bytes.TrimLeft(line, " "), []byte("- ")) {
			start = at
		}
		at += len(line)
	}
	return start
}

func (e *Event) asCompleteAs(other *Event) bool {
	return len(e.Timestamp) >= min(len(other.Timestamp), len("2006-01-02T15:04:05Z")) && e.Type != "" && e.LogicalID != "" &&
		(e.StackName != "" || other.StackName == "")
}

func (r *reader) yamlDocuments(text []byte) error {
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		r.yamlNode(&document)
	}
}

func (r *reader) yamlNode(node *yaml.Node) {
	for _, child := range node.Content {
		r.yamlNode(child)
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	object := members{}
	for pair := range slices.Chunk(node.Content, 2) {
		if pair[1].ShortTag() != "!!null" {
			object[strings.ToLower(pair[0].Value)] = pair[1].Value
		}
	}
	r.note(object, node.Line)
}
