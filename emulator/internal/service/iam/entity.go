package iam

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/emulator/internal/service/paging"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
)

// Kind is a kind of [Entity], spelt as in the names of operations.
type Kind string

// The kinds of entity.
const (
	Role            Kind = "Role"
	User            Kind = "User"
	Group           Kind = "Group"
	InstanceProfile Kind = "InstanceProfile"
)

type traits struct {
	noun, nameMember, idPrefix string
	maxName                    int
}

func (k Kind) traits() traits {
	switch k {
	case Role:
		return traits{"role", "roleName", "AROA", 64}
	case User:
		return traits{"user", "userName", "AIDA", 64}
	case Group:
		return traits{"group", "groupName", "AGPA", 128}
	default:
		return traits{"instance-profile", "instanceProfileName", "AIPA", 128}
	}
}

// MaxName is the length of the longest name that an entity of this kind can have.
func (k Kind) MaxName() int { return k.traits().maxName }

// Entity is a role, user, group or instance profile.
type Entity struct {
	Kind                Kind
	Name, Path, ID, ARN string
	Tags                tag.Set
	// Boundary is the ARN of a role's or a user's permissions boundary.
	Boundary string
	// Login is nil unless a user has a console password.
	Login *Login

	serial   int
	created  time.Time
	inline   map[string]inlinePolicy // by name in lower case
	attached []string
	// members are a group's users, or an instance profile's role.
	members map[string]*Entity
	// containers counts the groups or instance profiles that have this entity as a member.
	containers int
	role       roleSettings
}

// Names lists the entities of a kind.
func (s *Service) Names(kind Kind) []string {
	return paging.Convert(slices.Collect(maps.Values(s.entities[kind])), func(e *Entity) string { return e.Name })
}

// Find finds an entity, which the caller may change.
func (s *Service) Find(kind Kind, name string) (*Entity, error) {
	if e := s.entities[kind][strings.ToLower(name)]; e != nil {
		return e, nil
	}
	if kind == InstanceProfile {
		return nil, noSuchEntity("Instance Profile %s cannot be found.", name)
	}
	return nil, noSuchEntity("The %s with name %s cannot be found.", kind.traits().noun, name)
}

// Create makes an entity. An empty path is "/". configure, unless nil, can still refuse it.
func (s *Service) Create(kind Kind, name, path string, configure func(*Entity) error) (*Entity, error) {
	traits := kind.traits()
	e := &Entity{
		Kind: kind, Name: name, ID: s.newID(traits.idPrefix), Tags: tag.Set{}, created: s.now(),
		inline: map[string]inlinePolicy{}, members: map[string]*Entity{},
	}
	if err := cmp.Or(checkName(traits.nameMember, name, traits.maxName), s.Move(e, path)); err != nil {
		return nil, err
	}
	if _, err := s.Find(kind, name); err == nil {
		if kind == InstanceProfile {
			return nil, conflict("EntityAlreadyExists", "Instance Profile %s already exists.", name)
		}
		return nil, conflict("EntityAlreadyExists", "%s with name %s already exists.", kind, name)
	}
	if configure != nil {
		if err := configure(e); err != nil {
			return nil, err
		}
	}
	s.made++
	e.serial = s.made
	s.entities[kind][strings.ToLower(name)] = e
	return e, nil
}

// Move gives an entity a path, and so an ARN. An empty path is "/".
func (s *Service) Move(e *Entity, path string) error {
	path = cmp.Or(path, "/")
	if err := checkPath(path); err != nil {
		return err
	}
	e.Path, e.ARN = path, arnOf(s.env, e.Kind.traits().noun+path+e.Name)
	return nil
}

// Delete deletes an entity, unless it still has policies, members or credentials.
func (s *Service) Delete(kind Kind, name string) error {
	e, err := s.Find(kind, name)
	if err != nil {
		return err
	}
	if first := s.mustDoBeforeDelete(e); first != "" {
		return conflict("DeleteConflict", "Cannot delete entity, must %s first.", first)
	}
	delete(s.entities[kind], strings.ToLower(name))
	return nil
}

func (s *Service) mustDoBeforeDelete(e *Entity) string {
	switch joined := len(e.members)+e.containers > 0; {
	case joined && (e.Kind == Role || e.Kind == InstanceProfile):
		return "remove roles from instance profile"
	case joined:
		return "remove users from group"
	case len(e.attached) > 0:
		return "detach all policies"
	case len(e.inline) > 0:
		return "delete policies"
	case e.Login != nil:
		return "delete login profile"
	case e.Kind == User && s.countKeys(e) > 0:
		return "delete access keys"
	default:
		return ""
	}
}

func withPathPrefix(prefix *string) func(*Entity) bool {
	return func(e *Entity) bool { return strings.HasPrefix(e.Path, aws.ToString(prefix)) }
}

// now is in whole seconds, as IAM's dates are.
func (s *Service) now() time.Time { return s.env.Now().Truncate(time.Second) }

func (s *Service) newID(prefix string) string { return prefix + s.env.IDs.Text(base32Alphabet, 17) }
