package rules

import (
	"slices"
	"strings"

	"github.com/cfn-parity/cfn-parity/emulator/internal/provider"
)

var _ = define("AWS::CloudFront::Distribution", func() rules {
	return rules{
		values: Values{"Id": cloudFrontID, "DomainName": cloudFrontHost},
		check:  checkDistribution,
	}
})

// checkDistribution follows CreateDistribution, and the members of its DistributionConfig.
func checkDistribution(c *check) {
	config := c.Object("DistributionConfig")
	c.maxLength("DistributionConfig/Comment", 128)
	origins := append(texts(config, "Origins/Id"), texts(config, "OriginGroups/Items/Id")...)
	c.refuse(repeated(origins) != "", "The parameter origin ID must be unique.")
	for _, origin := range config.Objects("Origins") {
		c.invalidRequest(countGiven(origin, "S3OriginConfig", "CustomOriginConfig", "VpcOriginConfig") > 1, "Invalid request provided: Exactly one of CustomOriginConfig, VpcOriginConfig and S3OriginConfig must be specified")
		c.refuse(strings.ContainsAny(origin.Text("DomainName"), ":/"), "The parameter origin name cannot contain a colon or a slash.") // Recalled.
	}
	for _, behaviour := range append(objects(config, "DefaultCacheBehavior"), config.Objects("CacheBehaviors")...) {
		c.notFound(origins != nil && !slices.Contains(origins, behaviour.Text("TargetOriginId")), "One or more of your origins or origin groups do not exist.")
		c.refuse(countGiven(behaviour, "CachePolicyId", "ForwardedValues") == 0, "The parameter ForwardedValues is required.")
		methods := strings.Join(slices.Sorted(slices.Values(behaviour.Texts("AllowedMethods"))), " ")
		c.refuse(!oneOf(methods, "", "GET HEAD", "GET HEAD OPTIONS", "DELETE GET HEAD OPTIONS PATCH POST PUT"), "The parameter AllowedMethods is not one of the three sets that are allowed.")
		for _, function := range texts(behaviour, "LambdaFunctionAssociations/LambdaFunctionARN") {
			c.refuse(!matches(`arn:[^:]+:lambda:us-east-1:.*:\d+`, function), "The function ARN must reference a specific function version in us-east-1. ARN: %s", function) // Recalled.
		}
	}
	for _, response := range config.Objects("CustomErrorResponses") {
		c.refuse(has(response, "ResponsePagePath") != (number(response, "ResponseCode", 0) != 0), "The parameter ResponsePagePath and ResponseCode must be specified together.")
	}
	checkViewerCertificate(c, config)
}

// checkViewerCertificate is recalled, apart from SslSupportMethod.
func checkViewerCertificate(c *check, config provider.Properties) {
	for _, alias := range config.Texts("Aliases") {
		c.refuse(!matches(`(\*\.)?([a-z0-9_]([a-z0-9_-]*[a-z0-9])?\.)+[a-z0-9-]{2,}`, alias), "The parameter CNAME contains one or more parameters that are not valid.")
	}
	certificate := config.Object("ViewerCertificate")
	own := countGiven(certificate, "AcmCertificateArn", "IamCertificateId") > 0
	c.refuse(has(config, "Aliases") && !certificate.Has("AcmCertificateArn") && !certificate.Has("IamCertificateId"), "To add an alternate domain name (CNAME) to a CloudFront distribution, you must attach a trusted certificate that validates your authorization to use the domain name.")
	c.invalidRequest(own && !has(certificate, "SslSupportMethod"), "Invalid request provided: IamCertificateId or AcmCertificateArn can be specified only if SslSupportMethod must also be specified and vice-versa.")
	c.refuse(differ(parseARN(certificate.Text("AcmCertificateArn")).Region, "us-east-1"),
		"The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, or doesn't include a valid certificate chain.")
}
