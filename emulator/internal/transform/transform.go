package transform

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/template"
)

// LanguageExtensions is the transform that widens the language, also after it has run.
const LanguageExtensions = "AWS::LanguageExtensions"

const (
	include     = "AWS::Include"
	embeddedKey = "Fn::Transform"
	// maxAddedBytes is this emulator's limit on what snippets and loops add to a template, by
	// eval.Size. A template of AWS's greatest size measures about a quarter of it.
	maxAddedBytes = 16 << 20
)

// Objects is the S3 that snippets are read from.
type Objects interface {
	HasBucket(name string) bool
	Object(bucket, key string) (body []byte, found bool)
}

// Input is what transforms may know of the stack.
type Input struct {
	Account, Region string
	Objects         Objects
	Outside         Outside
	Calls           *Calls
	// Parameters knows every parameter and pseudo parameter, and no resource.
	Parameters eval.Scope
	// Printable is the same without the values that must stay out of the processed template.
	Printable eval.Scope
}

// invocation is one use of a transform.
type invocation struct {
	name       string
	parameters template.Object
}

// invocations reads a Transform section or an Fn::Transform: a name, an object, or a list of them.
func invocations(value any) ([]invocation, error) {
	list, isList := value.([]any)
	if !isList && value != nil {
		list = []any{value}
	}
	all := make([]invocation, len(list))
	for i, item := range list {
		if object, isObject := item.(template.Object); isObject {
			item = object.Get("Name")
			all[i].parameters, _ = object.Get("Parameters").(template.Object)
		}
		if all[i].name, _ = item.(string); all[i].name == "" {
			return nil, template.FormatError("Every Transform must be a name, or an object with a Name member.")
		}
	}
	return all, nil
}

// Declared lists the transforms that a template uses anywhere, once each.
func Declared(document template.Object) ([]string, error) {
	var names []string
	seen := map[string]bool{}
	for _, use := range appendEmbedded([]any{document.Get("Transform")}, document) {
		all, err := invocations(use)
		if err != nil {
			return nil, err
		}
		for _, one := range all {
			if !seen[one.name] {
				seen[one.name] = true
				names = append(names, one.name)
			}
		}
	}
	return names, nil
}

func appendEmbedded(uses []any, value any) []any {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			uses = appendEmbedded(uses, item)
		}
	case template.Object:
		for _, member := range value {
			if member.Key == embeddedKey {
				uses = append(uses, member.Value)
			} else {
				uses = appendEmbedded(uses, member.Value)
			}
		}
	}
	return uses
}

// runner holds the state of one Run.
type runner struct {
	Input
	// arguments evaluates the parameters of transforms.
	arguments *eval.Evaluator
	added     int
	// values are those of the template's parameters, and macros counts the macros that have run.
	values template.Object
	macros int
}

// Run returns the processed template. As on AWS, embedded transforms run first, the deepest first,
// and then those of the Transform section in order.
func Run(document template.Object, in Input) (template.Object, error) {
	// The section may itself be waiting for a snippet. If it stays malformed, reading the result says so.
	mappings, _ := template.ReadMappings(document)
	r := &runner{Input: in, arguments: evaluator(in.Parameters, mappings, document)}
	r.values = r.parameterValues(document)
	all, err := invocations(document.Get("Transform"))
	if err != nil {
		return nil, err
	}
	processed, err := r.embedded(without(document, "Transform"))
	if err != nil {
		return nil, err
	}
	for _, one := range all {
		if processed, err = r.invoke(one, processed, true); err != nil {
			return nil, err
		}
	}
	object, isObject := processed.(template.Object)
	if !isObject {
		return nil, template.FormatError("unsupported structure.")
	}
	return object, nil
}

func evaluator(scope eval.Scope, mappings template.Mappings, document template.Object) *eval.Evaluator {
	e := eval.Evaluator{Scope: scope, Mappings: mappings, Extensions: true}
	conditions, _ := document.Get("Conditions").(template.Object)
	e.Conditions = eval.NewConditions(conditions, e)
	return &e
}

func without(object template.Object, key string) template.Object {
	return slices.DeleteFunc(slices.Clone(object), func(member template.Member) bool { return member.Key == key })
}

func (r *runner) embedded(value any) (any, error) {
	value, err := mapChildren(value, r.embedded)
	object, _ := value.(template.Object)
	if err != nil || object.Get(embeddedKey) == nil {
		return value, err
	}
	all, err := invocations(object.Get(embeddedKey))
	if err != nil {
		return nil, err
	}
	value = without(object, embeddedKey)
	for _, one := range all {
		if value, err = r.invoke(one, value, false); err != nil {
			return nil, err
		}
	}
	return value, nil
}

// invoke gives a transform the fragment that it stands in, and returns what replaces that.
func (r *runner) invoke(one invocation, fragment any, wholeTemplate bool) (result any, err error) {
	object, _ := fragment.(template.Object)
	switch {
	case one.name == include:
		result, err = r.include(one.parameters, object)
	case isForWholeTemplates(one.name) && !wholeTemplate:
		err = errors.New("it can be used only in the Transform section")
	case one.name == LanguageExtensions:
		result, err = r.extend(object)
	case one.name == serverless:
		result, err = r.serverless(object)
	case isSecretsManager(one.name):
		result, err = hostRotations(object)
	case strings.HasPrefix(one.name, "AWS::"):
		return nil, apierr.NotImplemented("The transform " + one.name)
	default:
		return r.macro(one, fragment)
	}
	if apierr.IsNotImplemented(err) {
		return nil, err
	}
	if err != nil {
		return nil, apierr.Validation("Transform %s failed with: %s", one.name, strings.TrimPrefix(err.Error(), "Template error: "))
	}
	return result, nil
}

func isForWholeTemplates(name string) bool {
	return name == LanguageExtensions || name == serverless || isSecretsManager(name)
}

// Lacking gives the 501 that Run would give for a template, as far as that shows without running anything.
func Lacking(document template.Object, outside Outside) error {
	names, _ := Declared(document) // a malformed one is refused when it runs
	for _, name := range names {
		switch {
		case name == serverless && outside.SAM == nil && usesSAM(document):
			return errNoTranslator()
		case strings.HasPrefix(name, "AWS::") && name != include && !isForWholeTemplates(name):
			return apierr.NotImplemented("The transform " + name)
		}
		if function, defined := outside.macro(name); defined && function == nil {
			return errNoMacroCode(name)
		}
	}
	return nil
}

// grow counts bytes that are being added to the template.
func (r *runner) grow(bytes int) error {
	if r.added += bytes; r.added > maxAddedBytes {
		return fmt.Errorf("the template grows by more than %d bytes, which is this emulator's limit", maxAddedBytes)
	}
	return nil
}

// mapChildren returns a copy of a list or an object with change applied to each value in it.
func mapChildren(value any, change func(any) (any, error)) (result any, err error) {
	switch value := value.(type) {
	case []any:
		list := slices.Clone(value)
		for i := range list {
			if list[i], err = change(list[i]); err != nil {
				return nil, err
			}
		}
		return list, nil
	case template.Object:
		object := slices.Clone(value)
		for i := range object {
			if object[i].Value, err = change(object[i].Value); err != nil {
				return nil, err
			}
		}
		return object, nil
	default:
		return value, nil
	}
}
