package apimodel

import (
	"slices"
	"strings"
)

// Operation is one call of the API.
type Operation struct {
	Name  string
	Input *Shape
	// Output is nil if a reply holds no result.
	Output *Shape
}

// Kind is the type of a value.
type Kind int

// The kinds.
const (
	Structure Kind = iota
	List
	Map
	String
	Boolean
	Integer
	Double
	Timestamp
)

// Shape describes a value.
type Shape struct {
	Name string
	Kind Kind
	// Members are those of a structure.
	Members []Member
	// Key is a map's key. Element is its value, or a list's element.
	Key, Element *Shape
	// Min and Max bound a number, the characters of a string, or the size of a list
	// or map. Each is 0 where the model sets none.
	Min, Max int
	// Pattern is a regular expression that all of a string must match.
	Pattern string
	Enum    []string
}

// Member is a member of a structure.
type Member struct {
	Name     string
	Shape    *Shape
	Required bool
}

// Member gives the structure's member of that name, or nil.
func (s *Shape) Member(name string) *Member {
	for i := range s.Members {
		if s.Members[i].Name == name {
			return &s.Members[i]
		}
	}
	return nil
}

// Error is an error that the model names.
type Error struct {
	// Code is as it goes on the wire, which is not always the name of the SDK's type.
	Code       string
	HTTPStatus int
}

// Operations lists every operation, sorted by name.
func Operations() []Operation { return operations }

// Find gives the operation of that name, such as "CreateStack", or nil.
func Find(name string) *Operation {
	i, found := slices.BinarySearchFunc(operations, name, func(o Operation, name string) int { return strings.Compare(o.Name, name) })
	if !found {
		return nil
	}
	return &operations[i]
}

// FindError gives the error with that code. The model leaves out those that all
// services share, such as ValidationError.
func FindError(code string) (Error, bool) {
	i := slices.IndexFunc(namedErrors, func(e Error) bool { return e.Code == code })
	if i < 0 {
		return Error{}, false
	}
	return namedErrors[i], true
}
