package rules

var _ = define("AWS::OpenSearchService::Domain", func() rules {
	return rules{values: searchValues()}
})

func searchValues() Values {
	return Values{
		RefKey:           "${DomainName}",
		IdentifierKey:    "${DomainName}",
		"DomainName":     "${lowername:28}",
		"Id":             "${Account}/${DomainName}",
		"Arn":            "${arn:es}domain/${DomainName}",
		"DomainEndpoint": "search-${DomainName}-${lower:26}.${Region}.es.${URLSuffix}",
	}
}
