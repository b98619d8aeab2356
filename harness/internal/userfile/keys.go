package userfile

import (
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"
)

// keyChecker walks a file beside the type that it will be decoded into.
type keyChecker struct {
	Source
	kind  Kind
	items int64
}

// check refuses repeated keys, keys that the type t has no field for, and too many
// items. The standard decoder accepts the first, and does not say where the second are.
func (c *keyChecker) check(value gjson.Result, t reflect.Type) error {
	if value.Type != gjson.JSON || c.kind.Opaque && t == reflect.TypeFor[json.RawMessage]() {
		return nil
	}
	shape, isObject, seen := layoutOf(t), value.IsObject(), map[string]bool{}
	for key, member := range value.ForEach {
		name, memberType := key.Str, shape.element
		if isObject && shape.fields != nil {
			if name = fieldFor(shape.fields, name); name == "" {
				keys := strings.Join(slices.Sorted(maps.Keys(shape.fields)), ", ")
				return c.errorAt(key.Index, "unknown key %q (the keys here are %s)", key.Str, keys)
			}
			memberType = shape.fields[name]
		} else if c.items++; c.items > c.kind.maxItems() {
			return c.errorAt(member.Index, "more than %d items, the limit for a %s", c.kind.maxItems(), c.kind.Name)
		}
		if isObject {
			if seen[name] {
				return c.errorAt(key.Index, "key %q appears twice", key.Str)
			}
			seen[name] = true
		}
		if err := c.check(member, memberType); err != nil {
			return err
		}
	}
	return nil
}

// layout holds the fields of a struct by JSON key, or the element type of a list
// or map. Both are nil for a type that takes any keys.
type layout struct {
	fields  map[string]reflect.Type
	element reflect.Type
}

// layouts holds each type's layout, since a run reads a thousand snapshots.
var layouts sync.Map

func layoutOf(t reflect.Type) layout {
	if t == nil {
		return layout{}
	}
	shape, known := layouts.Load(t)
	if !known {
		shape, _ = layouts.LoadOrStore(t, newLayout(t))
	}
	return shape.(layout)
}

func newLayout(t reflect.Type) (shape layout) {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return shape
	}
	switch t.Kind() {
	case reflect.Slice, reflect.Array, reflect.Map:
		shape.element = t.Elem()
	case reflect.Struct:
		shape.fields = map[string]reflect.Type{}
		for _, f := range reflect.VisibleFields(t) {
			name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
			if f.IsExported() && name != "-" && (!f.Anonymous || name != "") {
				shape.fields[cmp.Or(name, f.Name)] = f.Type
			}
		}
	}
	return shape
}

// fieldFor finds a key as the standard decoder does: exactly, or else in any case.
func fieldFor(fields map[string]reflect.Type, key string) string {
	if _, ok := fields[key]; ok {
		return key
	}
	for name := range fields {
		if strings.EqualFold(name, key) {
			return name
		}
	}
	return ""
}
