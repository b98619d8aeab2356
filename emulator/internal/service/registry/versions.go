package registry

import (
	"errors"

	"github.com/aws/aws-sdk-go-v2/service/cloudformation"
	"github.com/aws/aws-sdk-go-v2/service/cloudformation/types"
)

// Version is a live version of a private resource type, as a stack sees it.
type Version struct {
	ID, ARN, TypeARN string
	Default          bool
	Provisioning     types.ProvisioningType
}

// Versions lists the live versions of private resource types.
func (r *Registry) Versions() []Version {
	var versions []Version
	for _, e := range r.sorted() {
		for _, v := range e.live() {
			if e.kind == types.RegistryTypeResource {
				versions = append(versions, Version{ID: v.id, ARN: v.arn, TypeARN: e.arn, Default: e.isDefault(v), Provisioning: v.provisioning})
			}
		}
	}
	return versions
}

// AddVersion is RegisterType for a stack, to which a registration that fails is an error.
func (r *Registry) AddVersion(in *cloudformation.RegisterTypeInput) (versionARN string, err error) {
	g, err := r.register(in)
	if err != nil {
		return "", err
	}
	if g.failure != nil {
		return "", errors.New(g.description())
	}
	return g.version.arn, nil
}

// RemoveVersion deregisters the whole type for its default version, which fails while it has others.
func (r *Registry) RemoveVersion(versionARN string) error {
	e, v, err := r.find(selector{arn: &versionARN})
	switch {
	case err != nil:
	case e.isDefault(v):
		err = e.deregister()
	default:
		v.deprecated = true
	}
	return err
}

// SetDefault sets the default version of a resource type, named by its ARN or by a name and an id.
func (r *Registry) SetDefault(versionARN, typeName, versionID *string) (typeARN string, err error) {
	e, err := r.setDefault(selector{arn: versionARN, kind: types.RegistryTypeResource, name: typeName, versionID: versionID})
	if err != nil {
		return "", err
	}
	return e.arn, nil
}
