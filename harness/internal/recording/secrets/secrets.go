package secrets

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/aws/aws-sdk-go-v2/aws"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Finding is a secret's place. It never holds the secret.
type Finding struct {
	Path string // as a JSONPath
	What string
}

func (f Finding) String() string { return fmt.Sprintf("%s holds %s", f.Path, f.What) }

// Scanner knows the secrets of one recording.
type Scanner struct{ known []rule }

type rule struct {
	what  string
	found func(text string) bool
}

// minKnown is the length below which a value, such as an emulator's key "test",
// would be found everywhere.
const minKnown = 8

// NewScanner looks for these particular values, and for anything shaped like a secret.
func NewScanner(identity transcript.Identity, credentials aws.Credentials) *Scanner {
	s := &Scanner{}
	for _, shape := range shapes() {
		s.known = append(s.known, rule{shape.what, shape.expression.MatchString})
	}
	add := func(what, value string) {
		if len(value) >= minKnown {
			whole := regexp.MustCompile(`(^|[^\pL\pN])` + regexp.QuoteMeta(value) + `($|[^\pL\pN])`)
			s.known = append(s.known, rule{what, func(text string) bool { return strings.Contains(text, value) && whole.MatchString(text) }})
		}
	}
	add("the access key id", credentials.AccessKeyID)
	add("the secret access key", credentials.SecretAccessKey)
	add("the session token", credentials.SessionToken)
	add("the account id", identity.Account)
	if a := identity.Account; len(a) == 12 {
		add("the account id", a[:4]+"-"+a[4:8]+"-"+a[8:])
	}
	// The resource of the ARN, as user/alice, survives when its account is replaced.
	caller := identity.CallerARN[strings.LastIndex(identity.CallerARN, ":")+1:]
	add("the caller's identity", caller)
	for part := range strings.SplitSeq(identity.UserID, ":") {
		add("the caller's identity", part)
	}
	return s
}

// Knowing makes the Scanner look for these secrets too.
func (s *Scanner) Knowing(learnt Learnt) *Scanner {
	s.known = append(s.known, rule{"a secret from one of the replies", func(text string) bool { return learnt.Hide(text) != text }})
	return s
}

type shape struct {
	what       string
	expression *regexp.Regexp
}

// shapes match the whole of each secret, so that masking leaves none of it.
var shapes = sync.OnceValue(func() []shape {
	return []shape{
		{"an access key id", regexp.MustCompile(`\b(AKIA|ASIA)[A-Z0-9]{16}\b`)},
		{"a secret access key", regexp.MustCompile(`(?i)secret_?access_?key\W{1,6}[A-Za-z0-9/+]{40}`)},
		{"a session token", regexp.MustCompile(`(IQoJb3JpZ2lu|FwoGZXIvYXdz|FQoGZXIvYXdz)[A-Za-z0-9/+]{20,}`)},
		{"a signed URL", regexp.MustCompile(`(?i)[?&](X-Amz-Signature|X-Amz-Security-Token|X-Amz-Credential|Signature)=[^<&\s]+`)},
		{"a private key", regexp.MustCompile(`-----BEGIN [A-Z ]*PRIVATE KEY-----(?s:.*?)(-----END [A-Z ]*PRIVATE KEY-----|$)`)},
	}
})

// Mask puts a mask in the place of anything in a text that is shaped like a secret.
func Mask(text, mask string) string {
	for _, shape := range shapes() {
		text = shape.expression.ReplaceAllLiteralString(text, mask)
	}
	return text
}

// Scan lists the secrets in a pattern.
func (s *Scanner) Scan(doc any) []Finding { return s.scan(doc, "$", "") }

func (s *Scanner) scan(doc any, path, member string) (found []Finding) {
	switch doc := doc.(type) {
	case []any:
		for i, element := range doc {
			found = append(found, s.scan(element, path+"["+strconv.Itoa(i)+"]", member)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(doc)) {
			if what := s.in(key, ""); what != "" {
				found = append(found, Finding{path, "a key with " + what})
			} else if strings.HasPrefix(key, "$") { // an operator
				found = append(found, s.scan(doc[key], path, member)...)
			} else {
				found = append(found, s.scan(doc[key], path+"."+key, key)...)
			}
		}
	default:
		if what := s.in(fmt.Sprint(doc), member); what != "" {
			found = append(found, Finding{path, what})
		}
	}
	return found
}

func (s *Scanner) in(text, member string) string {
	if (member == "SecretAccessKey" || member == "SessionToken") && !strings.HasPrefix(text, "<") {
		return "a credential"
	}
	for _, r := range s.known {
		if r.found(text) {
			return r.what
		}
	}
	return ""
}
