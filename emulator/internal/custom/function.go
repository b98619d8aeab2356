package custom

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// Function is code outside the emulator: it takes an event as JSON, and gives JSON back.
type Function func(ctx context.Context, event []byte) ([]byte, error)

// Call runs the function until it returns or ctx ends. A panic becomes an error.
func (f Function) Call(ctx context.Context, event []byte) ([]byte, error) {
	type outcome struct {
		reply []byte
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		got := outcome{err: errors.New("the handler ended without returning")} // as it does on t.Fatal
		defer func() {
			if cause := recover(); cause != nil {
				got.err = fmt.Errorf("the handler panicked: %v", cause)
			}
			done <- got
		}()
		got.reply, got.err = f(ctx, event)
	}()
	select {
	case got := <-done:
		return got.reply, got.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Answering makes a Function of a handler of custom resources. The handler's request is its own copy.
func Answering(handle func(context.Context, Request) (Result, error)) Function {
	return func(ctx context.Context, event []byte) ([]byte, error) {
		var request Request
		if err := json.Unmarshal(event, &request); err != nil {
			return nil, err
		}
		return request.Respond(handle(ctx, request)), nil
	}
}
