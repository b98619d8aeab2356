package compose

import (
	"regexp"
	"strings"
	"sync"
)

// vocabulary matches where a word is AWS's, though a stack may be called the same: lambda, network, stack.
var vocabulary = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`\bAWS(::\w+)+|\baws:[\w:-]+|/aws/\w+/|\{\{resolve:[\w-]+`,
		// In an ARN, the service and the kind of resource.
		`\barn:[^:\s]*(::\w+\})?:[\w-]+:|:(stack|changeSet|role|user|policy|function|table|parameter|secret)[/:]|(\d{12}|\}):[a-z-]+/`,
		// A load balancer's full name, and a search domain's host, start with their kind.
		`\b(?P<word>app|net)/[\w-]+/[0-9a-f]{16}\b|\b(?P<word>search|vpc)-[\w-]+\.[\w-]+\.es\.amazonaws`,
		`[\w-]+\.amazonaws\.com|://s3[.-]|\.s3[.-]`,
		// Properties that take one of AWS's words, classes of instance, and IAM's actions.
		`(Type|Engine|Protocol|Runtime)"?: *["']?[\w:]+|\bDomain"?: *["']?vpc\b|\b(db|cache)\.[a-z]\d\w*\.`,
		`(^|[^:/\w-])[a-z0-9-]+:(\*|(Get|Put|List|Describe|Create|Delete|Update|Invoke|Assume|Send|Receive|Publish|Pass)\w*)`,
	}, "|"))
})

// vocabularyIn gives the start and end of each stretch that is AWS's: a match, or only its group "word".
func vocabularyIn(text string) [][]int {
	matches := vocabulary().FindAllStringSubmatchIndex(text, -1)
	for i, match := range matches {
		for group, name := range vocabulary().SubexpNames() {
			if name == "word" && match[2*group] >= 0 {
				matches[i] = match[2*group:]
			}
		}
	}
	return matches
}
