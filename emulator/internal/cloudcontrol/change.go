package cloudcontrol

import (
	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
)

// work is a change that has been checked. handle is called with the request until it no longer answers "in progress".
type work struct {
	request provider.Request
	schema  *schema.Type
	// storeID is what the store knows the resource by, and publicID what callers do. Either is empty if
	// it is not known before the handler has run.
	storeID, publicID string
	handle            func(provider.Request) (provider.Resource, error)
}

func (a *API) createResource(in *sdk.CreateResourceInput) (*sdk.CreateResourceOutput, error) {
	event, err := a.submit(types.OperationCreate, in.ClientToken, in, func() (work, error) {
		t, err := a.typeFor("CREATE", in.TypeName, in.TypeVersionId, in.RoleArn)
		if err != nil {
			return work{}, err
		}
		desired, err := readObject("DesiredState", aws.ToString(in.DesiredState))
		if err != nil {
			return work{}, err
		}
		// Handlers build a generated name from the logical id, so one is made up.
		request := provider.Request{
			Type: t.Name, Properties: propertiesOf(t, desired),
			LogicalID: a.Env.IDs.Text(cloud.LowerAlnum[:26], 1) + a.Env.IDs.Text(cloud.Alnum, 24),
		}
		if err := a.validate(t, request.Properties); err != nil {
			return work{}, err
		}
		w := work{request: request, schema: t, storeID: a.Dispatcher.CustomName(request), handle: a.Dispatcher.Create}
		if !storedByName(t) {
			w.publicID = w.storeID
		}
		return w, nil
	})
	return &sdk.CreateResourceOutput{ProgressEvent: event}, err
}

func (a *API) updateResource(in *sdk.UpdateResourceInput) (*sdk.UpdateResourceOutput, error) {
	event, err := a.submit(types.OperationUpdate, in.ClientToken, in, func() (work, error) {
		t, err := a.typeFor("UPDATE", in.TypeName, in.TypeVersionId, in.RoleArn)
		if err != nil {
			return work{}, err
		}
		found, err := a.find(t, *in.Identifier)
		if err != nil {
			return work{}, err
		}
		properties, err := patched(t, found, *in.PatchDocument)
		if err != nil {
			return work{}, err
		}
		was := provider.Request{Type: t.Name, Identifier: found.Identifier, Properties: schema.Texts(map[string]any(found.Properties)).(map[string]any)}
		want := provider.Request{Type: t.Name, Identifier: found.Identifier, Properties: properties, Previous: &was}
		return work{want, t, found.Identifier, primaryIdentifier(t, found), a.Dispatcher.Update}, a.validate(t, properties)
	})
	return &sdk.UpdateResourceOutput{ProgressEvent: event}, err
}

// deleteResource accepts a resource that does not exist, and it is the request that fails.
func (a *API) deleteResource(in *sdk.DeleteResourceInput) (*sdk.DeleteResourceOutput, error) {
	event, err := a.submit(types.OperationDelete, in.ClientToken, in, func() (work, error) {
		t, err := a.typeFor("DELETE", in.TypeName, in.TypeVersionId, in.RoleArn)
		if err != nil {
			return work{}, err
		}
		id, err := identifier(t, *in.Identifier)
		publicID := id
		if found, missing := a.read(t, a.storeID(t, id)); missing == nil {
			id, publicID = found.Identifier, primaryIdentifier(t, found)
		}
		return work{provider.Request{Type: t.Name, Identifier: id}, t, id, publicID, func(r provider.Request) (provider.Resource, error) {
			found, err := a.read(t, id)
			if err != nil {
				return provider.Resource{}, err
			}
			r.Properties = found.Properties // so that the handler takes off all that hangs on it
			return found, a.Dispatcher.Delete(r)
		}}, err
	})
	return &sdk.DeleteResourceOutput{ProgressEvent: event}, err
}
