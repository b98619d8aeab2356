package rules

import "errors"

var _ = define(customResourceType, func() rules {
	return rules{
		values: Values{RefKey: "${name:128}", IdentifierKey: "${uuid}"},
		check:  checkServiceToken,
	}
})

// checkServiceToken is recalled, and applies to every Custom:: type.
func checkServiceToken(c *check) {
	for _, token := range texts(c.Properties, "ServiceToken") {
		var reason string
		switch service := parseARN(token).Service; {
		case c.updating():
		case !oneOf(service, "lambda", "sns"):
			reason = "Invalid service token"
		case c.elsewhere(token):
			reason = "The service token must be in the same region as the stack"
		case service == "lambda" && c.missingFunction(token):
			reason = "Function not found: " + token
		case service == "sns" && c.missing(topicType, token):
			reason = "Topic does not exist"
		}
		if reason != "" && c.err == nil {
			c.err = errors.New(reason) // There is no handler whose words would surround it.
		}
	}
}
