package sample

import (
	"fmt"

	. "github.com/cfn-parity/cfn-parity/fixtures"
	. "github.com/cfn-parity/cfn-parity/harness"
)

// OtherRegion gives a second region of the target's partition, which needs no opting in.
func OtherRegion(s *Run) string {
	pair := [2]string{"us-west-2", "us-east-2"}
	switch s.Partition() {
	case "aws-cn":
		pair = [2]string{"cn-north-1", "cn-northwest-1"}
	case "aws-us-gov":
		pair = [2]string{"us-gov-west-1", "us-gov-east-1"}
	}
	if pair[0] == s.Region() {
		return pair[1]
	}
	return pair[0]
}

// ARN gives the ARN of a resource in the target's region and account.
func ARN(s *Run, service, resource string) string {
	return fmt.Sprintf("arn:%s:%s:%s:%s:%s", s.Partition(), service, s.Region(), s.Account(), resource)
}

// RoleARN gives the ARN of a role in the target's account.
func RoleARN(s *Run, name string) string {
	return fmt.Sprintf("arn:%s:iam::%s:role/%s", s.Partition(), s.Account(), name)
}

// PathStyleURL gives an object's address with the bucket in the path, as the AWS CLI writes it.
func PathStyleURL(s *Run, bucket, key string) URL {
	return URL(fmt.Sprintf("https://s3.%s.%s/%s/%s", s.Region(), s.URLSuffix(), bucket, key))
}
