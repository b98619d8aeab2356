package proxy

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"regexp"
	"sync"

	"github.com/aws/aws-sdk-go-v2/service/iam"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/normalise"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
)

// scope matches a service and a region that can name only AWS's own endpoint. Customers have hosts under
// amazonaws.com too, such as BUCKET.s3 and ec2-1-2-3-4.compute-1, but none is one label before a region's name.
var scope = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[a-z][a-z0-9-]{0,39} [a-z]{2,4}(-[a-z]+){1,2}-[0-9]{1,2}$`)
})

// endpoint says where a request goes. Only the service and region of its signature have a part in that.
func (p *Proxy) endpoint(service, region string) (*url.URL, error) {
	if p.target.Kind != target.KindAWS {
		return url.Parse(p.target.Endpoint)
	}
	host, err := awsHost(service, region, p.target.Identity.Partition)
	if err != nil {
		return nil, err
	}
	if standIn := p.target.Config.BaseEndpoint; standIn != nil { // the guards let none but a test's through
		return url.Parse(*standIn)
	}
	return &url.URL{Scheme: "https", Host: host}, nil
}

func awsHost(service, region, partition string) (string, error) {
	if !scope().MatchString(service + " " + region) {
		return "", refuse(http.StatusForbidden, "a request was signed for a service or region that names no endpoint of AWS")
	}
	suffix := normalise.URLSuffix(partition)
	switch {
	case service == "iam":
		found, err := iam.NewDefaultEndpointResolverV2().ResolveEndpoint(context.Background(), iam.EndpointParameters{Region: &region})
		return found.URI.Host, err
	case partition == "aws" && (service == "route53" || service == "cloudfront"):
		return service + "." + suffix, nil
	}
	// Nearly every service's host starts with the name that it signs with.
	return cmp.Or(map[string]string{"ecr": "api.ecr", "ses": "email", "sagemaker": "api.sagemaker"}[service], service) + "." + region + "." + suffix, nil
}
