package cloudcontrol

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"sort"
	"strings"

	jsonpatch "github.com/evanphx/json-patch/v5"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// maxOperations bounds a patch, since each operation may cost as much as the whole model.
const maxOperations = 1000

// patched returns the properties that a patch of a resource's model asks for.
func patched(t *schema.Type, r provider.Resource, patch string) (map[string]any, error) {
	before := modelOf(t, r)
	after, err := apply(before, patch)
	if err != nil {
		return nil, err
	}
	// The patch may respell a value, as "30" for 30, without changing it.
	before, after = propertiesOf(t, before), propertiesOf(t, t.Shape().Model(after).(map[string]any))
	if err := checkChanges(t, before, after); err != nil {
		return nil, err
	}
	// What the patch leaves alone stays as the handler has it, write-only parts included.
	properties := schema.Texts(map[string]any(r.Properties)).(map[string]any)
	for _, name := range changedKeys(before, after) {
		was := properties[name]
		if properties[name] = after[name]; after[name] == nil {
			delete(properties, name)
		}
		// A patch that gives one write-only part of a property, such as a function's S3Key, replaces all such
		// parts, such as its ZipFile. Otherwise the old ones stay.
		if alone := map[string]any{name: after[name]}; after[name] == nil || !reflect.DeepEqual(propertiesOf(t, t.Model(alone)), alone) {
			continue
		}
		for _, path := range t.WriteOnly {
			if rest, inside := strings.CutPrefix(path, name+"/"); inside {
				copyWriteOnly(was, after[name], rest)
			}
		}
	}
	return properties, nil
}

// copyWriteOnly copies a write-only member, which the model lacks, from the old value of a property to the new.
func copyWriteOnly(from, to any, path string) {
	source, _ := from.(map[string]any)
	target, isObject := to.(map[string]any)
	if key, rest, nested := strings.Cut(path, "/"); nested {
		copyWriteOnly(source[key], target[key], rest)
	} else if isObject && target[key] == nil && source[key] != nil {
		target[key] = source[key]
	}
}

func apply(model map[string]any, text string) (map[string]any, error) {
	patch, err := readPatch(text)
	if err != nil {
		return nil, err
	}
	document, _ := json.Marshal(model) // A model holds only JSON's own types.
	result, err := applyBounded(patch, document)
	if err != nil {
		// The library does not say which operation failed: it is the last of the shortest patch that fails.
		i := sort.Search(len(patch), func(i int) bool { _, err := applyBounded(patch[:i+1], document); return err != nil })
		return nil, operationFailure(patch[i], err)
	}
	if len(result) > max(len(document), maxDocument) {
		return nil, invalid("Invalid patch update: the resource would have more than %d characters", maxDocument)
	}
	return readObject("The patched resource", string(result))
}

func readPatch(text string) (jsonpatch.Patch, error) {
	operations, err := decode[[]any]([]byte(text), "a list of operations")
	if err != nil {
		return nil, invalid("PatchDocument cannot be read as JSON: %v", err)
	}
	if len(operations) > maxOperations {
		return nil, invalid("PatchDocument has more than this emulator's limit of %d operations", maxOperations)
	}
	patch, err := jsonpatch.DecodePatch([]byte(text))
	if err != nil {
		return nil, invalid("PatchDocument is not a JSON Patch: %v", err)
	}
	for _, operation := range patch {
		path, _ := operation.Path()
		if from, _ := operation.From(); strings.Count(path, "/") > maxDepth || strings.Count(from, "/") > maxDepth {
			return nil, invalid("PatchDocument has a path with more than this emulator's limit of %d parts", maxDepth)
		}
	}
	return patch, nil
}

// applyBounded stops a patch that copies its own result again and again, which would double it each time.
func applyBounded(patch jsonpatch.Patch, document []byte) (result []byte, err error) {
	defer func() {
		if recover() != nil { // the library panics on some paths through null
			err = jsonpatch.ErrMissing
		}
	}()
	return patch.ApplyWithOptions(document, &jsonpatch.ApplyOptions{AccumulatedCopySizeLimit: maxDocument})
}

// operationFailure has AWS's words for a missing path, doubled slash included: see pulumi/pulumi-aws-native#277.
func operationFailure(operation jsonpatch.Operation, err error) error {
	kind := strings.ToUpper(operation.Kind())
	if path, _ := operation.Path(); errors.Is(err, jsonpatch.ErrMissing) || errors.Is(err, jsonpatch.ErrInvalidIndex) {
		return invalid("[%s Operation] noSuchPath in source, path provided : /%s", kind, path)
	}
	return invalid("[%s Operation] %v", kind, err)
}

func changedKeys(before, after map[string]any) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return reflect.DeepEqual(before[key], after[key]) })
}

// checkChanges refuses a change of what cannot be updated, and the lack of what only the caller can give.
func checkChanges(t *schema.Type, before, after map[string]any) error {
	var readOnly, createOnly []string
	for _, name := range changedKeys(before, after) {
		_, isAttribute := t.Attributes[name]
		if property, settable := t.Properties[name]; settable {
			createOnly = append(createOnly, createOnlyChanges("/properties/"+name, property, before[name], after[name])...)
		} else if isAttribute {
			readOnly = append(readOnly, "/properties/"+name)
		}
	}
	switch {
	case readOnly != nil:
		return invalid("Invalid patch update: readOnlyProperties [%s] cannot be updated", strings.Join(readOnly, ", "))
	case createOnly != nil:
		return apierr.New("NotUpdatableException", "Invalid patch update: createOnlyProperties [%s] cannot be updated", strings.Join(createOnly, ", "))
	}
	for _, name := range t.WriteOnly {
		if property := t.Properties[name]; property.Required && property.Replacement != schema.Always && after[name] == nil {
			return invalid("Model validation failed (%s)", requiredKey("", name))
		}
	}
	return nil
}

func createOnlyChanges(pointer string, property schema.Property, before, after any) (pointers []string) {
	if property.Replacement == schema.Always {
		return []string{pointer}
	}
	if property.Kind == schema.List {
		was, _ := before.([]any)
		now, _ := after.([]any)
		for i := range min(len(was), len(now)) {
			pointers = append(pointers, createOnlyChanges(pointer+"/*", schema.Property{Shape: *property.Element}, was[i], now[i])...)
		}
		slices.Sort(pointers)
		return slices.Compact(pointers)
	}
	was, _ := before.(map[string]any)
	now, _ := after.(map[string]any)
	for _, name := range changedKeys(was, now) {
		if member, listed := property.Members[name]; listed {
			pointers = append(pointers, createOnlyChanges(pointer+"/"+name, member, was[name], now[name])...)
		}
	}
	return pointers
}
