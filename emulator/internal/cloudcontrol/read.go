package cloudcontrol

import (
	sdk "github.com/aws/aws-sdk-go-v2/service/cloudcontrol"
	"github.com/aws/aws-sdk-go-v2/service/cloudcontrol/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/drift"
	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
	"github.com/cfn-parity/cfn-parity/emulator/internal/schema"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
)

// read returns all of a resource. Some handlers also find one by its ARN, and then it is read again by its own identifier.
func (a *API) read(t *schema.Type, id string) (provider.Resource, error) {
	found, err := a.Dispatcher.Read(provider.Request{Type: t.Name, Identifier: id, Whole: true})
	if err == nil && found.Identifier != id {
		return a.Dispatcher.Read(provider.Request{Type: t.Name, Identifier: found.Identifier, Whole: true})
	}
	return found, err
}

// find is read for a call that names a resource.
func (a *API) find(t *schema.Type, text string) (provider.Resource, error) {
	id, err := identifier(t, text)
	if err != nil {
		return provider.Resource{}, err
	}
	found, err := a.read(t, a.storeID(t, id))
	return found, a.refusal(t.Name, err)
}

func describe(t *schema.Type, r provider.Resource) types.ResourceDescription {
	return types.ResourceDescription{Identifier: new(primaryIdentifier(t, r)), Properties: new(drift.Text(modelOf(t, r)))}
}

func (a *API) getResource(in *sdk.GetResourceInput) (*sdk.GetResourceOutput, error) {
	t, err := a.typeFor("READ", in.TypeName, in.TypeVersionId, in.RoleArn)
	if err != nil {
		return nil, err
	}
	found, err := a.find(t, *in.Identifier)
	if err != nil {
		return nil, err
	}
	return &sdk.GetResourceOutput{TypeName: in.TypeName, ResourceDescription: new(describe(t, found))}, nil
}

func pages() paging.Rule { return paging.Rule{Size: 100, BadToken: "ValidationException"} }

// listResources takes a ResourceModel, which names a parent such as an API, as properties that a resource must have.
func (a *API) listResources(in *sdk.ListResourcesInput) (*sdk.ListResourcesOutput, error) {
	t, err := a.typeFor("LIST", in.TypeName, in.TypeVersionId, in.RoleArn)
	if err != nil {
		return nil, err
	}
	var wanted map[string]any
	if in.ResourceModel != nil {
		if wanted, err = readObject("ResourceModel", *in.ResourceModel); err != nil {
			return nil, err
		}
	}
	all := map[string]string{}
	for _, id := range a.Dispatcher.List(provider.Request{Type: t.Name}) {
		all[id] = id
	}
	ids, next, err := paging.Page(a.Env, pages(), paging.Request{Token: in.NextToken, Limit: in.MaxResults}, all,
		func(id string) bool { return len(wanted) == 0 || a.hasProperties(t, id, wanted) })
	out := &sdk.ListResourcesOutput{TypeName: in.TypeName, NextToken: next, ResourceDescriptions: []types.ResourceDescription{}}
	for _, id := range ids {
		if found, err := a.read(t, id); err == nil { // a policy is listed for a while after its bucket has gone
			out.ResourceDescriptions = append(out.ResourceDescriptions, describe(t, found))
		}
	}
	return out, err
}

func (a *API) hasProperties(t *schema.Type, id string, wanted map[string]any) bool {
	found, err := a.read(t, id)
	if err != nil {
		return false
	}
	model := modelOf(t, found)
	for name, value := range wanted {
		if drift.Text(model[name]) != drift.Text(value) {
			return false
		}
	}
	return true
}
