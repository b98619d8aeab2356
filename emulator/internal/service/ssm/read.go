package ssm

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/aws/aws-sdk-go-v2/aws"
	sdk "github.com/aws/aws-sdk-go-v2/service/ssm"
	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
)

// Parameter reads a parameter, decrypted, by name or ARN with an optional ":version" or ":label".
// Its errors have the codes ParameterNotFound and ParameterVersionNotFound.
func (s *Service) Parameter(reference string) (types.Parameter, error) {
	name, selector, selected := strings.Cut(strings.TrimPrefix(strings.TrimSpace(reference), s.ARN("")), ":")
	if public, found := s.public(name); found {
		return public, nil
	}
	p, err := s.find(name)
	if err != nil {
		return types.Parameter{}, err
	}
	if !selected {
		return s.describe(p.latest()), nil
	}
	version, err := p.selectVersion(selector)
	if err != nil {
		return types.Parameter{}, err
	}
	described := s.describe(version)
	described.Selector = new(":" + selector)
	return described, nil
}

func (p *parameter) selectVersion(selector string) (*types.ParameterHistory, error) {
	for _, v := range p.versions {
		if strconv.FormatInt(v.Version, 10) == selector || slices.Contains(v.Labels, selector) {
			return v, nil
		}
	}
	return nil, apierr.New("ParameterVersionNotFound", "Systems Manager could not find version %s of %s. Verify the version and try again.", selector, p.name)
}

func (s *Service) describe(v *types.ParameterHistory) types.Parameter {
	return types.Parameter{
		ARN: new(s.ARN(*v.Name)), Name: v.Name, Type: v.Type, Value: v.Value, Version: v.Version,
		DataType: v.DataType, LastModifiedDate: v.LastModifiedDate,
	}
}

// visibleValue returns a value as a caller sees it, encrypted or not. Base64 stands in for KMS's ciphertext.
func visibleValue(kind types.ParameterType, value *string, decrypt *bool) *string {
	if kind != types.ParameterTypeSecureString || aws.ToBool(decrypt) {
		return value
	}
	return new(base64.StdEncoding.EncodeToString([]byte("kms:" + *value)))
}

func (s *Service) getParameter(in *sdk.GetParameterInput) (*sdk.GetParameterOutput, error) {
	found, err := s.Parameter(aws.ToString(in.Name))
	found.Value = visibleValue(found.Type, found.Value, in.WithDecryption)
	return &sdk.GetParameterOutput{Parameter: &found}, err
}

func (s *Service) getParameters(in *sdk.GetParametersInput) (*sdk.GetParametersOutput, error) {
	if err := checkBatch(in.Names); err != nil {
		return nil, err
	}
	out := &sdk.GetParametersOutput{Parameters: []types.Parameter{}, InvalidParameters: []string{}}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(in.Names))) {
		if got, err := s.getParameter(&sdk.GetParameterInput{Name: &name, WithDecryption: in.WithDecryption}); err != nil {
			out.InvalidParameters = append(out.InvalidParameters, name)
		} else {
			out.Parameters = append(out.Parameters, *got.Parameter)
		}
	}
	return out, nil
}

func (s *Service) getParameterHistory(in *sdk.GetParameterHistoryInput) (*sdk.GetParameterHistoryOutput, error) {
	p, err := s.find(aws.ToString(in.Name))
	if err != nil {
		return nil, err
	}
	history := map[string]types.ParameterHistory{}
	for _, v := range p.versions {
		entry := *v
		entry.Value = visibleValue(v.Type, v.Value, in.WithDecryption)
		history[fmt.Sprintf("%019d", v.Version)] = entry
	}
	page, next, err := paging.Page(s.env, paging.Rule{Size: 50, BadToken: "InvalidNextToken"},
		paging.Request{Token: in.NextToken, Limit: in.MaxResults}, history, nil)
	return &sdk.GetParameterHistoryOutput{Parameters: page, NextToken: next}, err
}
