package ssm

import (
	"slices"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

func (s *Service) search(filters []types.ParameterStringFilter, request paging.Request) ([]*parameter, *string, error) {
	for _, filter := range filters {
		if _, known := fieldValues(&parameter{versions: []*types.ParameterHistory{{}}}, aws.ToString(filter.Key)); !known {
			return nil, nil, apierr.New("InvalidFilterKey", "The following filter key is not valid: %s.", aws.ToString(filter.Key))
		}
	}
	return paging.Page(s.env, paging.Rule{Size: 10, BadToken: "InvalidNextToken"}, request, s.parameters, func(p *parameter) bool {
		return !slices.ContainsFunc(filters, func(filter types.ParameterStringFilter) bool { return !p.passes(filter) })
	})
}

// fieldValues returns what a filter's key selects from a parameter.
func fieldValues(p *parameter, key string) (values []string, known bool) {
	if tagKey, ok := strings.CutPrefix(key, "tag:"); ok {
		if value, tagged := p.tags[tagKey]; tagged {
			return []string{value}, true
		}
		return nil, true
	}
	switch v := p.latest(); key {
	case "Name", "Path":
		return []string{keyOf(p.name), "/" + keyOf(p.name)}, true
	case "Type":
		return []string{string(v.Type)}, true
	case "Tier":
		return []string{string(v.Tier)}, true
	case "KeyId":
		return []string{aws.ToString(v.KeyId)}, true
	case "DataType":
		return []string{aws.ToString(v.DataType)}, true
	case "Label":
		for _, version := range p.versions {
			values = append(values, version.Labels...)
		}
		return values, true
	default:
		return nil, false
	}
}

func (p *parameter) passes(filter types.ParameterStringFilter) bool {
	key, option := aws.ToString(filter.Key), aws.ToString(filter.Option)
	values, _ := fieldValues(p, key)
	return slices.ContainsFunc(values, func(value string) bool {
		return len(filter.Values) == 0 || slices.ContainsFunc(filter.Values, func(wanted string) bool {
			switch {
			case key == "Path":
				rest, under := strings.CutPrefix(value, strings.TrimSuffix(wanted, "/")+"/")
				return under && (option == "Recursive" || !strings.Contains(rest, "/"))
			case option == "BeginsWith":
				return strings.HasPrefix(value, wanted)
			case option == "Contains":
				return strings.Contains(value, wanted)
			default:
				return value == wanted
			}
		})
	})
}

func (s *Service) getParametersByPath(in *sdk.GetParametersByPathInput) (*sdk.GetParametersByPathOutput, error) {
	under := types.ParameterStringFilter{Key: new("Path"), Values: []string{aws.ToString(in.Path)}}
	if !strings.HasPrefix(under.Values[0], "/") {
		return nil, invalid(`The parameter doesn't meet the parameter name requirements. The parameter name must begin with a forward slash "/".`)
	}
	if aws.ToBool(in.Recursive) {
		under.Option = new("Recursive")
	}
	page, next, err := s.search(append(in.ParameterFilters, under), paging.Request{Token: in.NextToken, Limit: in.MaxResults})
	return &sdk.GetParametersByPathOutput{NextToken: next, Parameters: paging.Convert(page, func(p *parameter) types.Parameter {
		found := s.describe(p.labelledBy(in.ParameterFilters))
		found.Value = visibleValue(found.Type, found.Value, in.WithDecryption)
		return found
	})}, err
}

// labelledBy returns the version that a Label filter asks for, else the latest.
func (p *parameter) labelledBy(filters []types.ParameterStringFilter) *types.ParameterHistory {
	for _, filter := range filters {
		for _, label := range filter.Values {
			if version, err := p.selectVersion(label); err == nil && aws.ToString(filter.Key) == "Label" {
				return version
			}
		}
	}
	return p.latest()
}

func (s *Service) describeParameters(in *sdk.DescribeParametersInput) (*sdk.DescribeParametersOutput, error) {
	filters := in.ParameterFilters
	for _, older := range in.Filters {
		filters = append(filters, types.ParameterStringFilter{Key: new(string(older.Key)), Option: new("BeginsWith"), Values: older.Values})
	}
	page, next, err := s.search(filters, paging.Request{Token: in.NextToken, Limit: in.MaxResults})
	return &sdk.DescribeParametersOutput{NextToken: next, Parameters: paging.Convert(page, func(p *parameter) types.ParameterMetadata {
		v := p.latest()
		return types.ParameterMetadata{
			ARN: new(s.ARN(p.name)), Name: v.Name, Type: v.Type, Version: v.Version, Tier: v.Tier, DataType: v.DataType,
			Description: v.Description, AllowedPattern: v.AllowedPattern, KeyId: v.KeyId, Policies: v.Policies,
			LastModifiedDate: v.LastModifiedDate, LastModifiedUser: v.LastModifiedUser,
		}
	})}, err
}
