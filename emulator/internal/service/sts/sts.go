package sts

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/arn"
	sdk "github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/iam"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/policy"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Service is STS in one region of one account.
type Service struct {
	env *cloud.Env
	iam *iam.Service
}

// New returns the STS for an account's IAM.
func New(env *cloud.Env, identities *iam.Service) *Service {
	return &Service{env: env, iam: identities}
}

// caller is the service together with the credentials of one request.
type caller struct {
	*Service
	accessKey, sessionToken string
}

var operations = sync.OnceValue(func() *wire.Service[caller] {
	return wire.NewQueryService("https://sts.amazonaws.com/doc/2011-06-15/",
		wire.Op("GetCallerIdentity", caller.getCallerIdentity),
		wire.Op("AssumeRole", caller.assumeRole),
	)
})

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	token := cmp.Or(call.HTTP.Header.Get("X-Amz-Security-Token"), call.Params.Get("X-Amz-Security-Token"))
	return operations().Handle(caller{s, call.AccessKey, token}, call, requestID)
}

// identity is who a caller is. A session's token holds one, so sessions take no memory.
type identity struct{ ARN, ID string }

func (c caller) identity() identity {
	var session identity
	if text, err := base64.StdEncoding.DecodeString(c.sessionToken); err == nil && json.Unmarshal(text, &session) == nil && session.ARN != "" {
		return session
	}
	if user := c.iam.UserOfKey(c.accessKey); user != nil {
		return identity{user.ARN, user.ID}
	}
	return identity{iam.DefaultUserARN(c.env), iam.DefaultUserID(c.env)}
}

func (c caller) getCallerIdentity(*sdk.GetCallerIdentityInput) (*sdk.GetCallerIdentityOutput, error) {
	who := c.identity()
	return &sdk.GetCallerIdentityOutput{Account: &c.env.Account, Arn: &who.ARN, UserId: &who.ID}, nil
}

// assumeRole does not apply the trust policy. A role of the caller's account must exist; one of
// another account cannot be seen from here, so it is granted, and its key leads to that account.
func (c caller) assumeRole(in *sdk.AssumeRoleInput) (*sdk.AssumeRoleOutput, error) {
	roleARN, sessionName, seconds := aws.ToString(in.RoleArn), aws.ToString(in.RoleSessionName), cmp.Or(aws.ToInt32(in.DurationSeconds), 3600)
	parsed, err := arn.Parse(roleARN)
	if err != nil || !strings.HasPrefix(parsed.Resource, "role/") || !policy.IsAccountID(parsed.AccountID) {
		return nil, apierr.Validation("%s is invalid", roleARN)
	}
	roleID := "AROA" + parsed.AccountID + "ROLE0"
	if parsed.AccountID == c.env.Account {
		role := c.iam.RoleByARN(roleARN)
		if role == nil {
			return nil, apierr.New("AccessDenied", "User: %s is not authorized to perform: sts:AssumeRole on resource: %s", c.identity().ARN, roleARN).
				WithStatus(http.StatusForbidden)
		}
		if seconds > role.MaxSession() {
			return nil, apierr.Validation("The requested DurationSeconds exceeds the MaxSessionDuration set for this role.")
		}
		roleID = role.ID
	}
	parsed.Service, parsed.Resource = "sts", "assumed-role"+roleARN[strings.LastIndexByte(roleARN, '/'):]+"/"+sessionName
	session := identity{ARN: parsed.String(), ID: roleID + ":" + sessionName}
	token, err := json.Marshal(session)
	return &sdk.AssumeRoleOutput{
		AssumedRoleUser: &types.AssumedRoleUser{Arn: &session.ARN, AssumedRoleId: &session.ID},
		Credentials: &types.Credentials{
			AccessKeyId:     new(iam.NewKeyID(c.env.IDs, "ASIA", parsed.AccountID)),
			SecretAccessKey: new(c.env.IDs.Text(cloud.Alnum, 40)),
			SessionToken:    new(base64.StdEncoding.EncodeToString(token)),
			Expiration:      new(c.env.Now().Add(time.Duration(seconds) * time.Second)),
		},
	}, err
}
