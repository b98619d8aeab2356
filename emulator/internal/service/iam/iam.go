package iam

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Store is the IAM state of one account, which all its regions share. Its maps are by name in
// lower case, since IAM's names are unique without regard to case.
type Store struct {
	entities map[Kind]map[string]*Entity
	policies map[string]*managedPolicy
	keys     map[string]*accessKey // by id
	// made counts the entities ever made, to keep their order.
	made int
}

// NewStore returns the state of a new account.
func NewStore() *Store {
	return &Store{
		entities: map[Kind]map[string]*Entity{Role: {}, User: {}, Group: {}, InstanceProfile: {}},
		policies: map[string]*managedPolicy{},
		keys:     map[string]*accessKey{},
	}
}

// Service is an account's IAM, as reached from one region.
type Service struct {
	env *cloud.Env
	*Store
}

// New returns the service for a store.
func New(env *cloud.Env, store *Store) *Service { return &Service{env: env, Store: store} }

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(s, call, requestID)
}

var operations = sync.OnceValue(func() *wire.Service[*Service] {
	return wire.NewQueryService("https://iam.amazonaws.com/doc/2010-05-08/", slices.Concat(
		roleOperations(), userOperations(), groupOperations(), profileOperations(), keyOperations(), policyOperations(),
		holderOperations(Role), holderOperations(User), holderOperations(Group),
		tagOperations(Role), tagOperations(User), tagOperations(InstanceProfile),
	)...)
})

// defaultUser is the name of the user that callers are taken to be, unless their key says otherwise.
const defaultUser = "parity"

// DefaultUserARN is the ARN of the user that callers are taken to be.
func DefaultUserARN(env *cloud.Env) string { return arnOf(env, "user/"+defaultUser) }

// DefaultUserID is the unique id of the same user.
func DefaultUserID(env *cloud.Env) string { return "AIDA" + env.Account + "USER0" }

func arnOf(env *cloud.Env, resource string) string {
	return "arn:" + env.Partition() + ":iam::" + env.Account + ":" + resource
}

// page is the paging members of IAM's listings.
type page struct {
	Marker   *string
	MaxItems *int32
}

func list[V, T any](s *Service, p page, items map[string]V, keep func(V) bool, describe func(V) T) ([]T, *string, error) {
	found, next, err := paging.Page(s.env, paging.Rule{Size: 100, BadToken: "ValidationError"}, paging.Request{Token: p.Marker, Limit: p.MaxItems}, items, keep)
	return paging.Convert(found, describe), next, err
}

// escape encodes a policy as IAM's replies carry one.
func escape(document string) *string {
	return new(strings.ReplaceAll(url.QueryEscape(document), "+", "%20"))
}

func noSuchEntity(format string, args ...any) error {
	return apierr.New("NoSuchEntity", format, args...).WithStatus(http.StatusNotFound)
}

func conflict(code, format string, args ...any) error {
	return apierr.New(code, format, args...).WithStatus(http.StatusConflict)
}

func overQuota(quota string, limit int) error {
	return conflict("LimitExceeded", "Cannot exceed quota for %s: %d", quota, limit)
}

func checkName(member, name string, maxLength int) error {
	switch {
	case len(name) > maxLength:
		return apierr.Validation("1 validation error detected: Value '%s' at '%s' failed to satisfy constraint: Member must have length less than or equal to %d", name, member, maxLength)
	case name == "" || strings.Trim(name, cloud.Alnum+"+=,.@_-") != "":
		return apierr.Validation("The specified value for %s is invalid. It must contain only alphanumeric characters and/or the following: +=,.@_-", member)
	}
	return nil
}

func checkPath(path string) error {
	if !strings.HasPrefix(path, "/") || !strings.HasSuffix(path, "/") || strings.Contains(path, " ") {
		return apierr.Validation("The specified value for path is invalid. It must begin and end with / and contain only alphanumeric characters and/or / characters.")
	}
	return nil
}
