package provider

import (
	"iter"
	"maps"
	"slices"
)

// maxRemembered bounds the names of deleted resources, so that memory stays level under churn.
const maxRemembered = 4096

// Store holds the resources of one region, with their present properties. Its zero value is empty.
type Store struct {
	byType map[string]map[string]*entry
	// aliases lead from a physical id or an ARN to identifiers, oldest first.
	aliases map[Key][]string
	// seen and seenEarlier are the names of what has gone or is expected. When the first is full it
	// becomes the second.
	seen, seenEarlier map[Key]bool
}

// entry is a resource with the aliases that lead to it.
type entry struct {
	Resource
	aliases []string
}

// Get returns the resource that has an identifier.
func (s *Store) Get(typeName, identifier string) (Resource, bool) {
	if e := s.byType[typeName][identifier]; e != nil {
		return e.Resource, true
	}
	return Resource{}, false
}

// Identifiers lists the resources of a type, in order.
func (s *Store) Identifiers(typeName string) []string {
	return slices.Sorted(maps.Keys(s.byType[typeName]))
}

// Each yields the resources of a type, in no order.
func (s *Store) Each(typeName string) iter.Seq[Resource] {
	return func(yield func(Resource) bool) {
		for _, e := range s.byType[typeName] {
			if !yield(e.Resource) {
				return
			}
		}
	}
}

// Types lists the types of which there is a resource, in order.
func (s *Store) Types() []string { return slices.Sorted(maps.Keys(s.byType)) }

// Put adds a resource, in place of any that has its identifier, and returns it as it is held.
func (s *Store) Put(typeName string, r Resource) Resource {
	if s.byType == nil {
		s.byType, s.aliases = map[string]map[string]*entry{}, map[Key][]string{}
	}
	if s.byType[typeName] == nil {
		s.byType[typeName] = map[string]*entry{}
	}
	r.Identifier = r.identifier()
	e := s.byType[typeName][r.Identifier]
	if e == nil {
		e = new(entry)
		s.byType[typeName][r.Identifier] = e
	}
	s.dropAliases(typeName, e)
	e.Resource, e.aliases = r, r.appendAliases(e.aliases[:0], typeName)
	for _, alias := range e.aliases {
		at := Key{typeName, alias}
		s.aliases[at] = append(s.aliases[at], r.Identifier)
	}
	return r
}

// Remove forgets a resource, apart from the fact that it once existed.
func (s *Store) Remove(typeName, identifier string) {
	if e := s.byType[typeName][identifier]; e != nil {
		if delete(s.byType[typeName], identifier); len(s.byType[typeName]) == 0 {
			delete(s.byType, typeName)
		}
		s.dropAliases(typeName, e)
		for _, alias := range e.aliases {
			s.Remember(typeName, alias)
		}
	}
	s.Remember(typeName, identifier)
}

// Remember records that a name has been seen, whether or not a resource has it now.
func (s *Store) Remember(typeName, name string) {
	if s.seen == nil || len(s.seen) >= maxRemembered {
		s.seen, s.seenEarlier = map[Key]bool{}, s.seen
	}
	s.seen[Key{typeName, name}] = true
}

func (s *Store) dropAliases(typeName string, e *entry) {
	for _, alias := range e.aliases {
		at := Key{typeName, alias}
		if others := slices.DeleteFunc(s.aliases[at], func(other string) bool { return other == e.Identifier }); len(others) > 0 {
			s.aliases[at] = others
		} else {
			delete(s.aliases, at)
		}
	}
}

// identify returns the identifier that a name stands for, which is the name itself unless it is an alias.
func (s *Store) identify(typeName, name string) (identifier string, held bool) {
	if _, held = s.Get(typeName, name); held {
		return name, true
	}
	if identifiers := s.aliases[Key{typeName, name}]; identifiers != nil {
		return identifiers[0], true
	}
	return name, false
}

// hasSeen reports whether a name is, or lately was, that of a resource.
func (s *Store) hasSeen(typeName, name string) bool {
	_, held := s.identify(typeName, name)
	return held || s.seen[Key{typeName, name}] || s.seenEarlier[Key{typeName, name}]
}

// Stored gives Read and List to the handler of a type whose resources live only in the Store.
type Stored struct{}

// Read returns the resource as the Store has it.
func (Stored) Read(r Request) (Resource, error) {
	if resource, found := r.Region.Store.Get(r.Type, r.Identifier); found {
		return resource, nil
	}
	return Resource{}, NotFound(r.Type, r.Identifier)
}

// List returns the identifiers that the Store has.
func (Stored) List(r Request) []string { return r.Region.Store.Identifiers(r.Type) }
