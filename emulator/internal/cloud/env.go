package cloud

import (
	"strings"
	"time"
)

// Env is one region of one account.
type Env struct {
	Account string
	Region  string
	IDs     *IDs
	Now     func() time.Time
	// Endpoint is the URL by which the present request reached the emulator, with no trailing
	// slash. It is for URLs that a client must be able to call.
	Endpoint string
	// PageSize, when not zero, caps every page of every listing.
	PageSize int
}

// Partition is the value of AWS::Partition.
func (e *Env) Partition() string {
	switch {
	case strings.HasPrefix(e.Region, "cn-"):
		return "aws-cn"
	case strings.HasPrefix(e.Region, "us-gov-"):
		return "aws-us-gov"
	default:
		return "aws"
	}
}

// URLSuffix is the value of AWS::URLSuffix.
func (e *Env) URLSuffix() string {
	if e.Partition() == "aws-cn" {
		return "amazonaws.com.cn"
	}
	return "amazonaws.com"
}

// ARN names a resource of a regional service.
func (e *Env) ARN(service, resource string) string {
	return "arn:" + e.Partition() + ":" + service + ":" + e.Region + ":" + e.Account + ":" + resource
}
