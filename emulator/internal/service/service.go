package service

import (
	"maps"
	"slices"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/ec2"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/registry"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/s3"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/secretsmanager"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/sns"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/sqs"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/ssm"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/sts"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Account holds the services whose state is the same in every region.
type Account struct {
	iam     *iam.Store
	s3      *s3.Store
	regions map[string]*Region
}

// NewAccount returns an account with nothing in it, and S3 space of its own.
func NewAccount() *Account { return NewAccountIn(new(s3.Space)) }

// NewAccountIn is NewAccount for one that shares its S3 space with others.
func NewAccountIn(space *s3.Space) *Account {
	return &Account{iam: iam.NewStore(), s3: s3.NewStore(space), regions: map[string]*Region{}}
}

// AccountOfKey returns the account that an access key picks: the one that IAM or STS issued it for,
// or the key itself if it is twelve digits.
func AccountOfKey(accessKey string) (string, bool) {
	if policy.IsAccountID(accessKey) {
		return accessKey, true
	}
	return iam.AccountOfKey(accessKey)
}

// Region is every service as seen from one region of one account.
type Region struct {
	Env      *cloud.Env
	EC2      *ec2.Service
	IAM      *iam.Service
	Registry *registry.Registry
	S3       *s3.Service
	Secrets  *secretsmanager.Service
	SNS      *sns.Service
	SQS      *sqs.Service
	SSM      *ssm.Service

	account *Account
}

// Region starts the services of a region, empty. The caller keeps it.
func (a *Account) Region(env *cloud.Env) *Region {
	queues := sqs.New(env)
	r := &Region{
		Env: env, EC2: ec2.New(env), IAM: iam.New(env, a.iam), S3: s3.New(env, a.s3), Secrets: secretsmanager.New(env),
		SNS: sns.New(env, queues), SQS: queues, SSM: ssm.New(env), account: a,
	}
	r.Registry = registry.New(env, r.object)
	a.regions[env.Region] = r
	return r
}

func (r *Region) object(url string) (body []byte, found bool) {
	at, ok := r.S3.ParseURL(url)
	if !ok {
		return nil, false
	}
	body, err := r.S3.Read(at)
	return body, err == nil
}

// Sibling returns another region of the same account, or nil if that has not been started.
func (r *Region) Sibling(name string) *Region { return r.account.regions[name] }

// Regions lists the regions of the account that have been started, in order.
func (r *Region) Regions() []string { return slices.Sorted(maps.Keys(r.account.regions)) }

// Handle answers a call to any of the services, and refuses a call to any other.
func (r *Region) Handle(call *wire.Call, requestID string) wire.Reply {
	switch call.Service {
	case "ec2":
		return r.EC2.Handle(call, requestID)
	case "iam":
		return r.IAM.Handle(call, requestID)
	case "s3":
		return r.S3.Handle(call, requestID)
	case "secretsmanager":
		return r.Secrets.Handle(call, requestID)
	case "sns":
		return r.SNS.Handle(call, requestID)
	case "sqs":
		return r.SQS.Handle(call, requestID)
	case "ssm":
		return r.SSM.Handle(call, requestID)
	case "sts":
		return sts.New(r.Env, r.IAM).Handle(call, requestID)
	default:
		return wire.Failure(call, wire.Unknown(call), requestID)
	}
}
