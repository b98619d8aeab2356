package provider

import "errors"

// Handler makes, reads, changes and removes resources of one type.
//
// It returns its own refusal as a *Failure, and a service's as it comes. The text of any other
// error becomes the event's status reason as it stands.
type Handler interface {
	// Create returns a Resource with a physical id beside an error only if it made something.
	Create(Request) (Resource, error)
	// Read fails with the code NotFound if there is no such resource, as Update and Delete may.
	Read(Request) (Resource, error)
	// Update changes a resource in place. It must also work after an update that stopped half way,
	// since that is how a rollback calls it.
	Update(Request) (Resource, error)
	Delete(Request) error
	// List returns the identifiers of the resources that exist.
	List(Request) []string
}

// ErrInProgress is the answer of a Create, Update or Delete that has not finished. It is called
// again a little later, about the resource that it returned, with Request.Callbacks one greater.
var ErrInProgress = errors.New("in progress")

// Namer is a Handler of resources whose identifier a template can choose.
type Namer interface {
	// CustomName returns the identifier that the properties fix, or "" if it is left to be generated.
	CustomName(Request) string
}

// Attributer is a Handler whose attributes are not all listed in a Resource, such as a custom
// resource's. It is asked for those that are not.
type Attributer interface {
	Attribute(of Request, name string) (any, bool)
}

// Inspector is a Handler whose Read leaves out what is costly to read back from its service.
type Inspector interface {
	// Inspect is Read with every property as it now is.
	Inspect(Request) (Resource, error)
}

// Request is one call of a Handler.
type Request struct {
	Type string
	// Identifier says which resource is meant. It is empty for List, and until Create has made one.
	Identifier string
	// Properties are those that are wanted or, for Delete, those that were last asked for.
	Properties
	// Previous is what an Update starts from. See Was.
	Previous *Request
	// Callbacks counts how often the handler has already answered this request with ErrInProgress.
	Callbacks int
	// Whole asks Read for every property as it now is, with the tags that came from a stack.
	Whole bool

	// StackName, StackID and LogicalID are for generated names and system tags.
	StackName, StackID, LogicalID string
	StackTags                     map[string]string

	// Region and Current, which is the resource that Identifier names, are filled in for the handler.
	Region  *Region
	Current Resource
}

// Was returns the request that the resource was last brought to. Before it was made, that is empty.
func (r Request) Was() Request {
	if r.Previous == nil {
		return Request{}
	}
	return *r.Previous
}

// About returns the same request for a resource, as when Create leaves the rest of its work to Update.
func (r Request) About(resource Resource) Request {
	resource.Identifier = resource.identifier()
	r.Identifier, r.Current = resource.Identifier, resource
	return r
}

// Key names a resource, or a name that one holds, within a region.
type Key struct{ Type, ID string }

// Tagger is a Handler that can move a resource to another stack's tags and change nothing else, as an
// import or a refactor must. The Store alone holds the tags of any other handler's resources.
type Tagger interface {
	// Retag exchanges the StackTags of Was for those of the request. It may be called back, like Update.
	Retag(Request) error
}
