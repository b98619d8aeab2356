package ssm

import (
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/ssm/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Service is Parameter Store in one region of one account.
type Service struct {
	env        *cloud.Env
	parameters map[string]*parameter
}

type parameter struct {
	name string
	tags tag.Set
	// versions runs from oldest to newest, and is never empty.
	versions []*types.ParameterHistory
}

// New returns an empty Parameter Store.
func New(env *cloud.Env) *Service {
	return &Service{env: env, parameters: map[string]*parameter{}}
}

var operations = sync.OnceValue(func() *wire.Service[*Service] {
	return wire.NewJSONService(
		wire.Op("PutParameter", (*Service).PutParameter),
		wire.Op("DeleteParameter", (*Service).DeleteParameter),
		wire.Op("DeleteParameters", (*Service).deleteParameters),
		wire.Op("LabelParameterVersion", (*Service).labelParameterVersion),
		wire.Op("UnlabelParameterVersion", (*Service).unlabelParameterVersion),
		wire.Op("GetParameter", (*Service).getParameter),
		wire.Op("GetParameters", (*Service).getParameters),
		wire.Op("GetParametersByPath", (*Service).getParametersByPath),
		wire.Op("GetParameterHistory", (*Service).getParameterHistory),
		wire.Op("DescribeParameters", (*Service).describeParameters),
		wire.Op("AddTagsToResource", (*Service).addTagsToResource),
		wire.Op("RemoveTagsFromResource", (*Service).removeTagsFromResource),
		wire.Op("ListTagsForResource", (*Service).listTagsForResource),
	)
})

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(s, call, requestID)
}

// Names lists the parameters.
func (s *Service) Names() []string {
	names := make([]string, 0, len(s.parameters))
	for _, p := range s.parameters {
		names = append(names, p.name)
	}
	return names
}

// ARN is the ARN of the parameter with a name.
func (s *Service) ARN(name string) string { return s.env.ARN("ssm", "parameter/"+keyOf(name)) }

// keyOf makes "name" and "/name" the same parameter, as they are on AWS.
func keyOf(name string) string { return strings.TrimPrefix(name, "/") }

func (s *Service) find(nameOrARN string) (*parameter, error) {
	if strings.HasPrefix(nameOrARN, "arn:") {
		nameOrARN = strings.TrimPrefix(nameOrARN, s.ARN(""))
	}
	if p := s.parameters[keyOf(nameOrARN)]; p != nil {
		return p, nil
	}
	return nil, apierr.New("ParameterNotFound", "")
}

func (p *parameter) latest() *types.ParameterHistory { return p.versions[len(p.versions)-1] }

func invalid(format string, args ...any) error {
	return apierr.New("ValidationException", format, args...)
}

func violates(value, member, constraint string) error {
	return invalid("1 validation error detected: Value '%s' at '%s' failed to satisfy constraint: Member must %s", value, member, constraint)
}
