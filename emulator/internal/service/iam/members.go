package iam

import (
	"maps"
	"slices"
	"strings"
)

func (k Kind) memberKind() Kind {
	if k == Group {
		return User
	}
	return Role
}

func (s *Service) findPair(kind Kind, containerName, memberName string) (container, member *Entity, err error) {
	if container, err = s.Find(kind, containerName); err == nil {
		member, err = s.Find(kind.memberKind(), memberName)
	}
	return container, member, err
}

// Join puts a user in a group, or a role in an instance profile. kind is the container's.
func (s *Service) Join(kind Kind, containerName, memberName string) error {
	container, member, err := s.findPair(kind, containerName, memberName)
	switch {
	case err != nil || container.has(member):
		return err
	case kind == InstanceProfile && len(container.members) > 0:
		return overQuota("InstanceSessionsPerInstanceProfile", 1)
	case kind == Group && member.containers == 10:
		return overQuota("GroupsPerUser", 10)
	}
	container.members[strings.ToLower(member.Name)] = member
	member.containers++
	return nil
}

// Leave undoes Join.
func (s *Service) Leave(kind Kind, containerName, memberName string) error {
	container, member, err := s.findPair(kind, containerName, memberName)
	if err == nil && container.has(member) {
		delete(container.members, strings.ToLower(member.Name))
		member.containers--
	}
	return err
}

func (e *Entity) has(member *Entity) bool { return e.members[strings.ToLower(member.Name)] == member }

// Members lists a group's users, or an instance profile's role, in order.
func (e *Entity) Members() []string {
	var names []string
	for _, key := range slices.Sorted(maps.Keys(e.members)) {
		names = append(names, e.members[key].Name)
	}
	return names
}

// GroupsOf lists the groups of a user, in order.
func (s *Service) GroupsOf(user *Entity) []string {
	if user.containers == 0 {
		return nil
	}
	var names []string
	for _, group := range s.entities[Group] {
		if group.has(user) {
			names = append(names, group.Name)
		}
	}
	slices.Sort(names)
	return names
}
