package ec2

import (
	"maps"
	"net/netip"
	"slices"
	"sync"

	"github.com/cfn-parity/cfn-parity/emulator/internal/cloud"
	"github.com/cfn-parity/cfn-parity/emulator/internal/service/tag"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Service is EC2 in one region of one account. It has no default VPC.
type Service struct {
	env  *cloud.Env
	vpcs map[string]*VPC
}

// VPC is a virtual private cloud, with the ids of what EC2 makes along with one.
type VPC struct {
	ID, CIDR, Tenancy                            string
	AssociationID, SecurityGroupID, NetworkACLID string
	Tags                                         tag.Set

	dhcpOptionsID string
}

// New returns an EC2 with no VPCs.
func New(env *cloud.Env) *Service { return &Service{env: env, vpcs: map[string]*VPC{}} }

var operations = sync.OnceValue(func() *wire.Service[*Service] {
	return wire.NewQueryService("http://ec2.amazonaws.com/doc/2016-11-15/", wire.Op("DescribeVpcs", (*Service).describeVpcs))
})

// Handle answers a call of the API.
func (s *Service) Handle(call *wire.Call, requestID string) wire.Reply {
	return operations().Handle(s, call, requestID)
}

// IDs lists the VPCs.
func (s *Service) IDs() []string { return slices.Collect(maps.Keys(s.vpcs)) }

// CreateVPC makes a VPC. Like EC2, it clears the host bits of the block.
func (s *Service) CreateVPC(cidr, tenancy string) (*VPC, error) {
	block, err := netip.ParsePrefix(cidr)
	switch {
	case err != nil || !block.Addr().Is4():
		return nil, apierr.New("InvalidParameterValue", "Value (%s) for parameter cidrBlock is invalid. This is not a valid CIDR block.", cidr)
	case block.Bits() < 16 || block.Bits() > 28:
		return nil, apierr.New("InvalidVpc.Range", "The CIDR '%s' is invalid.", cidr)
	case tenancy != "default" && tenancy != "dedicated":
		return nil, apierr.New("InvalidParameterValue", "Value (%s) for parameter instanceTenancy is invalid.", tenancy)
	}
	id := func(prefix string) string { return prefix + "-0" + s.env.IDs.Text(cloud.Hex, 16) }
	vpc := &VPC{
		ID: id("vpc"), CIDR: block.Masked().String(), Tenancy: tenancy, Tags: tag.Set{},
		AssociationID: id("vpc-cidr-assoc"), SecurityGroupID: id("sg"), NetworkACLID: id("acl"), dhcpOptionsID: id("dopt"),
	}
	s.vpcs[vpc.ID] = vpc
	return vpc, nil
}

// VPC finds a VPC, which the caller may change.
func (s *Service) VPC(id string) (*VPC, error) {
	if vpc := s.vpcs[id]; vpc != nil {
		return vpc, nil
	}
	return nil, apierr.New("InvalidVpcID.NotFound", "The vpc ID '%s' does not exist", id)
}

// DeleteVPC deletes a VPC, if it exists.
func (s *Service) DeleteVPC(id string) { delete(s.vpcs, id) }
