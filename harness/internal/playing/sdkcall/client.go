package sdkcall

import (
	"context"
	"path"
	"reflect"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"
)

// NewService describes the package that a NewFromConfig function belongs to.
func NewService[Client, Options any](newFromConfig func(aws.Config, ...func(*Options)) *Client) Service {
	return clientService(reflect.TypeFor[*Client](), func(config aws.Config) any { return newFromConfig(config) })
}

func clientService(client reflect.Type, newClient func(aws.Config) any) Service {
	return Service{path.Base(client.Elem().PkgPath()), sync.OnceValue(func() map[string]operation {
		operations := map[string]operation{}
		for method := range client.Methods() {
			if method.Type.NumIn() == 4 && method.Type.NumOut() == 2 {
				operations[method.Name] = &clientOperation{method, newClient}
			}
		}
		return operations
	})}
}

// clientOperation is a method of a generated client: func(ctx, *Input, ...option) (*Output, error).
type clientOperation struct {
	method    reflect.Method
	newClient func(aws.Config) any
}

func (o *clientOperation) input() reflect.Type { return o.method.Type.In(2).Elem() }

func (o *clientOperation) prepare(input map[string]any) (respelt map[string]any, prepared any, err error) {
	typed := reflect.New(o.input())
	if err := decode(input, typed.Elem(), "input"); err != nil {
		return nil, nil, err
	}
	return respell(input, o.input()).(map[string]any), typed.Interface(), nil
}

func (o *clientOperation) send(ctx context.Context, c *Clients, prepared any) (Reply, error) {
	client := c.client(o.method.Type.In(0), o.newClient)
	out := o.method.Func.Call([]reflect.Value{reflect.ValueOf(client), reflect.ValueOf(ctx), reflect.ValueOf(prepared)})
	if err, _ := out[1].Interface().(error); err != nil {
		return nil, err
	}
	if reply := answerIn(ctx).plain; reply != nil {
		return reply, nil
	}
	return encodeStruct(out[0].Elem()).(map[string]any), nil
}

func (o *clientOperation) addMembers(names map[string]bool) {
	seen := map[reflect.Type]bool{}
	var visit func(reflect.Type)
	visit = func(t reflect.Type) {
		for t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice || t.Kind() == reflect.Map {
			t = t.Elem()
		}
		if t.Kind() != reflect.Struct || seen[t] {
			return
		}
		seen[t] = true
		for _, field := range membersOf(t) {
			names[field.Name] = true
			visit(field.Type)
		}
	}
	visit(o.method.Type.Out(0))
}
