package table

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

//go:generate go run ./gen .

var (
	//go:embed index.tsv
	index string
	//go:embed schemas.jsonl
	schemas string
)

// Find returns the schema of a type. The caller may change it.
func Find(name string) (*Document, bool) {
	_, rest, listed := strings.Cut(index, "\n"+name+"\t")
	if !listed || strings.ContainsAny(name, "\t\n") {
		return nil, false
	}
	offset, _, _ := strings.Cut(rest, "\n")
	start, _ := strconv.Atoi(offset)
	line, _, _ := strings.Cut(schemas[start:], "\n")
	var d Document
	if err := json.Unmarshal([]byte(line), &d); err != nil {
		panic(fmt.Sprintf("the embedded schema of %s is damaged: %v", name, err))
	}
	return &d, true
}

// Names lists every type, in order.
func Names() []string {
	var names []string
	for line := range strings.Lines(index) {
		if name, _, isRow := strings.Cut(line, "\t"); isRow {
			names = append(names, name)
		}
	}
	return names
}
