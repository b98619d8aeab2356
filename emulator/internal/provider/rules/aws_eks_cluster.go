package rules

var _ = define("AWS::EKS::Cluster", func() rules {
	return rules{values: Values{
		"(host)":                 "${hex:32}",
		"Endpoint":               "https://${(host)}.gr7.${Region}.eks.${URLSuffix}",
		"OpenIdConnectIssuerUrl": "https://oidc.eks.${Region}.${URLSuffix}/id/${(host)}",
	}}
})
