package sdkcall

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"reflect"
	"strings"
)

// Request is a call that is ready to be sent.
type Request struct {
	Operation string // "cloudformation.CreateStack"
	Input     map[string]any

	operation operation
	prepared  any
}

// Typed makes a request of an SDK input, such as &sqs.CreateQueueInput{…}.
func Typed(input any) (Request, error) {
	given := reflect.Indirect(reflect.ValueOf(input))
	if given.Kind() != reflect.Struct || !strings.HasSuffix(given.Type().Name(), "Input") {
		return Request{}, fmt.Errorf("%T is not the input of an SDK operation", input)
	}
	name := path.Base(given.Type().PkgPath()) + "." + strings.TrimSuffix(given.Type().Name(), "Input")
	op, err := lookUp(name)
	if err != nil {
		return Request{}, err
	}
	// The SDK writes to its input (idempotency tokens), so it gets a copy.
	typed := reflect.New(given.Type())
	typed.Elem().Set(given)
	if err := bufferStreams(typed.Elem()); err != nil {
		return Request{}, fmt.Errorf("reading the body of %s: %w", name, err)
	}
	document := encodeStruct(typed.Elem()).(map[string]any)
	if _, hasClient := op.(*clientOperation); !hasClient {
		return Named(name, document)
	}
	return Request{name, document, op, typed.Interface()}, nil
}

// bufferStreams lets a body be read twice, for the transcript and for the wire.
func bufferStreams(input reflect.Value) error {
	for i := range input.NumField() {
		field := input.Field(i)
		if field.Type() != reflect.TypeFor[io.Reader]() || field.IsNil() {
			continue
		}
		data, err := io.ReadAll(field.Interface().(io.Reader))
		if err != nil {
			return err
		}
		field.Set(reflect.ValueOf(bytes.NewReader(data)))
	}
	return nil
}

// Named makes a request of an operation's name and a document.
func Named(name string, input map[string]any) (Request, error) {
	op, err := lookUp(name)
	if err != nil {
		return Request{}, err
	}
	respelt, prepared, err := op.prepare(input)
	if err != nil {
		return Request{}, err
	}
	return Request{name, respelt, op, prepared}, nil
}
