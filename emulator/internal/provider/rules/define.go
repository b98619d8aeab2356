package rules

import (
	"sync"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

// rules is all that is known of one type. Every member is optional.
type rules struct {
	values Values
	// check refuses properties before a create or an update.
	check func(*check)
	// checkSettings is check for what AWS's handler sets in later calls. A create that it refuses has
	// already made the resource, which the rollback must delete.
	checkSettings func(*check)
	checkDelete   func(*check)
	// made follows a create or an update, and may change the resource's attributes.
	made func(*check, provider.Resource)
	// deleted follows a delete.
	deleted func(*check)
}

// definition is what a type's file hands to define.
type definition struct {
	typeName string
	build    func() rules
}

// definitions is written only while the program starts.
var definitions []definition

// define is called as `var _ = define(...)`. The compiler gathers such calls into one short function, whereas
// an init function in each file would bring all of this package's code into memory before main.
func define(typeName string, build func() rules) struct{} { //nolint:unparam // A declaration needs a value.
	definitions = append(definitions, definition{typeName, build})
	return struct{}{}
}

// byType builds a type's rules when they are first asked for.
var byType = sync.OnceValue(func() map[string]func() rules {
	all := make(map[string]func() rules, len(definitions))
	for _, d := range definitions {
		if all[d.typeName] != nil {
			panic(d.typeName + " is defined twice")
		}
		all[d.typeName] = sync.OnceValue(d.build)
	}
	return all
})

func rulesOf(typeName string) rules {
	if build := byType()[typeName]; build != nil {
		return build()
	}
	return rules{}
}

// ValuesOf returns the form of a type's ids and attributes, or nil if all are guessed.
func ValuesOf(typeName string) Values { return rulesOf(typeName).values }

// Defines reports whether anything is known of a type.
func Defines(typeName string) bool { return byType()[typeName] != nil }

// Checks reports whether a type's properties are held to rules of its service.
func Checks(typeName string) bool {
	r := rulesOf(typeName)
	return r.check != nil || r.checkSettings != nil
}
