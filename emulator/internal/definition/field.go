package definition

import (
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/eval"
)

// Place is where a field is in its resource. Only a property has a Name.
type Place struct {
	Attribute types.ResourceAttribute
	Name      string
}

// Field is the unit in which resources are compared: one property, the metadata, or one policy.
type Field struct {
	Place
	// Reads is what its expression asks for, in the branches of Fn::If that are taken.
	Reads []Read
	// Symbolic is its value with every call that waits on deployment spelt out. It differs from
	// an earlier one when the template or the parameters changed the field, and only then.
	Symbolic any
	// Early is its value before any resource exists.
	Early Value

	expression any
	// waits says that Early has something Unknown in it.
	waits bool
	// noEcho holds the values of the NoEcho parameters that it reads.
	noEcho []string
}

// Value is a field's value as maps, lists and strings, and Unknown.
type Value struct {
	// Written has its secrets still as dynamic references. So a rotated secret is not a change.
	Written any
	// Shown also has whatever is built from a NoEcho parameter masked.
	Shown any

	// masked says that the two may differ.
	masked bool
}

// Unknown stands for a value that only deployment will tell.
type Unknown struct{}

// String is what a change set shows in its place.
func (Unknown) String() string { return "{{changeSet:KNOWN_AFTER_APPLY}}" }

// MarshalText makes it a string in JSON.
func (u Unknown) MarshalText() ([]byte, error) { return []byte(u.String()), nil }

func standIn(later eval.Pending) any {
	if later.Hidden {
		return mask
	}
	return Unknown{}
}

func (b *builder) field(place Place, expression any) (*Field, error) {
	evaluated, err := b.early.Value(expression)
	if err != nil {
		return nil, err
	}
	f := &Field{Place: place, Reads: b.scope.takeReads(), expression: expression, waits: !eval.Known(evaluated)}
	for _, read := range f.Reads {
		switch {
		case read.Kind == ReadsExport:
			b.imports = append(b.imports, read.Name)
		case read.Kind == ReadsParameter && b.parameters[read.Name].noEcho:
			f.noEcho = append(f.noEcho, b.parameters[read.Name].texts()...)
		}
	}
	var masking *eval.Evaluator
	if f.noEcho != nil {
		masking = b.masking
	}
	if f.Early, err = f.value(evaluated, masking, b.pin); err != nil {
		return nil, err
	}
	f.Symbolic = f.Early.Written
	if f.waits {
		f.Symbolic = eval.Plain(evaluated, eval.Symbol)
	}
	return f, nil
}

// value finishes the field's evaluated expression. masking evaluates it with NoEcho values hidden,
// and is nil if it reads none.
func (f *Field) value(evaluated any, masking *eval.Evaluator, lookUp lookUp) (Value, error) {
	written, err := replaceReferences(eval.Plain(evaluated, standIn), lookUp)
	if err != nil || masking == nil {
		return Value{Written: written, Shown: written}, err
	}
	masked, err := masking.Value(f.expression)
	return Value{Written: written, Shown: eval.Plain(masked, standIn), masked: true}, err
}

// Waits reports whether the field has a value only once resources or exports are known.
func (f *Field) Waits() bool { return f.waits }
