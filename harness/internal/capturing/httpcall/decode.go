package httpcall

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/aws/smithy-go"
	smithytime "github.com/aws/smithy-go/time"
	"github.com/aws/smithy-go/traits"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
)

// decoder makes the documents of a scenario file from what was on the wire.
type decoder struct {
	blob Blob
	// failed says that something was malformed, or is not in the model. To replay the call without
	// it would be to ask another question.
	failed bool
}

func has[T smithy.Trait](schema *smithy.Schema) bool {
	_, found := smithy.SchemaTrait[T](schema)
	return found
}

func xmlName(member *smithy.Schema) string {
	if renamed, found := smithy.SchemaDirectTrait[*traits.XMLName](member); found {
		return renamed.Name[strings.Index(renamed.Name, ":")+1:]
	}
	return member.MemberName()
}

func (d *decoder) form(schema *smithy.Schema, form url.Values) map[string]any {
	root := formTree(form)
	if root == nil {
		d.failed = true
		return nil
	}
	return d.treeMembers(schema, root)
}

func (d *decoder) treeMembers(schema *smithy.Schema, n *node) map[string]any {
	object := map[string]any{}
	for name, member := range membersOf(schema) {
		switch found := n.all(xmlName(member)); {
		case len(found) == 0:
		case has[*traits.XMLFlattened](member):
			object[name] = d.treeItems(member, found)
		default:
			object[name] = d.tree(member, found[0])
		}
	}
	d.failed = d.failed || len(object) < len(n.children)
	return object
}

func membersOf(schema *smithy.Schema) map[string]*smithy.Schema {
	if schema == nil { // an operation that takes nothing
		return nil
	}
	return schema.Members()
}

func (d *decoder) tree(schema *smithy.Schema, n *node) any {
	switch schema.Type() {
	case smithy.ShapeTypeStructure, smithy.ShapeTypeUnion:
		return d.treeMembers(schema, n)
	case smithy.ShapeTypeList, smithy.ShapeTypeSet:
		return d.treeItems(schema, n.all(xmlName(schema.ListMember())))
	case smithy.ShapeTypeMap:
		return d.treeItems(schema, n.all("entry"))
	default:
		return d.scalar(schema, string(n.text))
	}
}

// treeItems reads the elements of a list, or the entries of a map.
func (d *decoder) treeItems(schema *smithy.Schema, items []*node) any {
	if schema.Type() != smithy.ShapeTypeMap {
		list := make([]any, len(items))
		for i, item := range items {
			list[i] = d.tree(schema.ListMember(), item)
		}
		return list
	}
	object := map[string]any{}
	for _, entry := range items {
		keys, values := entry.all(xmlName(schema.MapKey())), entry.all(xmlName(schema.MapValue()))
		if len(keys) != 1 || len(values) != 1 {
			d.failed = true
			continue
		}
		object[string(keys[0].text)] = d.tree(schema.MapValue(), values[0])
	}
	return object
}

func (d *decoder) jsonBody(schema *smithy.Schema, body []byte) map[string]any {
	if len(bytes.TrimSpace(body)) == 0 {
		return map[string]any{}
	}
	parsed, _ := sdkcall.ParseJSON(body)
	object, isObject := parsed.(map[string]any)
	d.failed = d.failed || !isObject
	return d.jsonMembers(schema, object)
}

func (d *decoder) jsonMembers(schema *smithy.Schema, given map[string]any) map[string]any {
	object, known := map[string]any{}, 0
	for name, member := range membersOf(schema) {
		key := name
		if renamed, found := smithy.SchemaTrait[*traits.JSONName](member); found {
			key = renamed.Name
		}
		value, present := given[key]
		if present {
			known++
		}
		if value != nil {
			object[name] = d.json(member, value)
		}
	}
	d.failed = d.failed || known < len(given)
	return object
}

// json leaves a value of the wrong type as it is, for [sdkcall.Named] to refuse.
func (d *decoder) json(schema *smithy.Schema, value any) any {
	switch value := value.(type) {
	case map[string]any:
		if schema.Type() == smithy.ShapeTypeStructure || schema.Type() == smithy.ShapeTypeUnion {
			return d.jsonMembers(schema, value)
		}
		if element := schema.MapValue(); element != nil {
			for key := range value {
				value[key] = d.json(element, value[key])
			}
		}
	case []any:
		if element := schema.ListMember(); element != nil {
			for i := range value {
				value[i] = d.json(element, value[i])
			}
		}
	case string:
		return d.scalar(schema, value)
	case json.Number:
		if schema.Type() == smithy.ShapeTypeTimestamp {
			return d.time(value.String())
		}
	}
	return value
}

func (d *decoder) scalar(schema *smithy.Schema, text string) any {
	switch schema.Type() {
	case smithy.ShapeTypeString, smithy.ShapeTypeEnum, smithy.ShapeTypeDocument:
		return text
	case smithy.ShapeTypeBlob:
		data, err := base64.StdEncoding.DecodeString(text)
		d.failed = d.failed || err != nil
		return d.blob(data)
	case smithy.ShapeTypeTimestamp:
		return d.time(text)
	case smithy.ShapeTypeBoolean:
		truth, err := strconv.ParseBool(text)
		d.failed = d.failed || err != nil
		return truth
	default:
		return json.Number(text)
	}
}

// time reads any of the three forms that the protocols use.
func (d *decoder) time(text string) string {
	at, err := smithytime.ParseDateTime(text)
	if err != nil {
		at, err = smithytime.ParseHTTPDate(text)
	}
	if seconds, notANumber := strconv.ParseFloat(text, 64); notANumber == nil {
		at, err = smithytime.ParseEpochSeconds(seconds), nil
	}
	d.failed = d.failed || err != nil
	return at.UTC().Format(time.RFC3339Nano)
}
