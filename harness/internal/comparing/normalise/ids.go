package normalise

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/aws/aws-sdk-go-v2/aws/arn"
)

// minEmbedded is the length from which an id is also looked for inside other text.
const minEmbedded = 8

const physicalID = "physical-id"

// ids holds the texts that a target made up.
type ids struct {
	kinds       map[string]string // by text
	embedded    []string          // longest first; nil until needed
	byWord      map[string][]int  // places in embedded; nil until needed
	provisional map[[2]string]string
	lastARN     string // the latest of a stack or a change set
}

func newIDs() *ids { return &ids{kinds: map[string]string{}, provisional: map[[2]string]string{}} }

func (s *ids) add(kind, text string) {
	if text != "" && s.kinds[text] == "" {
		s.kinds[text] = kind
	}
}

// placeholder gives a placeholder whose number is provisional: see [numbering].
func (s *ids) placeholder(kind, text string) string {
	key := [2]string{kind, text}
	if s.provisional[key] == "" {
		s.provisional[key] = fmt.Sprintf("<%s:%d>", kind, len(s.provisional))
	}
	return s.provisional[key]
}

func (s *ids) longestFirst() []string {
	if s.embedded == nil {
		s.embedded = slices.SortedFunc(maps.Keys(s.kinds), func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
		s.embedded = slices.DeleteFunc(s.embedded, func(text string) bool { return len(text) < minEmbedded })
	}
	return s.embedded
}

// learn notes the ids in a reply, or in the part of one under a member.
func (n *Normaliser) learn(member string, value any) {
	switch value := value.(type) {
	case string:
		n.learnText(member, value)
	case []any:
		for _, element := range value {
			n.learn(member, element)
		}
	case map[string]any:
		// The order decides the kind of a text that is met twice. Few members matter, so only those are sorted.
		keys := make([]string, 0, 16)
		for key, inner := range value {
			if text, isText := inner.(string); !isText || mayHoldID(key, text) {
				keys = append(keys, key)
			}
		}
		slices.Sort(keys)
		for _, key := range keys {
			n.learn(key, value[key])
		}
	}
}

// mayHoldID is true of all that learnText acts on.
func mayHoldID(member, text string) bool {
	return strings.HasPrefix(text, "arn:") || strings.HasSuffix(member, "Id") || strings.HasSuffix(member, "Token") || member == "Identifier"
}

func (n *Normaliser) learnText(member, text string) {
	switch {
	case text == "":
	case strings.HasPrefix(text, "arn:") && n.learnCloudFormationARN(text):
	case member == "StackId" || member == "ParentId" || member == "RootId" || member == "ExportingStackId":
		n.ids.kinds[text] = "stack-id"
	case strings.HasSuffix(member, "ChangeSetId"):
		n.ids.kinds[text] = "change-set-id"
	case member == "PhysicalResourceId" || member == "Identifier" || member == "SubscriptionArn" && arn.IsARN(text):
		n.learnPhysicalID(text)
	case isOpaque(member, text) && n.ids.kinds[text] == "" && !n.authored.values[text] && text != n.transcript.Identity.Account:
		n.ids.add(kindOf(member), text)
	}
}

// kindOf names the placeholder for a member: operation-id for OperationId.
func kindOf(member string) string {
	var kind strings.Builder
	for i, r := range member {
		if i > 0 && unicode.IsUpper(r) {
			kind.WriteByte('-')
		}
		kind.WriteRune(unicode.ToLower(r))
	}
	return kind.String()
}

// learnCloudFormationARN notes the id of a stack or a change set, and its name if
// the target chose that too, as it does for nested ones.
func (n *Normaliser) learnCloudFormationARN(text string) bool {
	if text == n.ids.lastARN { // every event repeats its stack's
		return true
	}
	if !strings.Contains(text, ":cloudformation:") {
		return false
	}
	parsed, err := arn.Parse(text)
	parts := strings.Split(parsed.Resource, "/")
	kind := map[string]string{"stack": "stack", "changeSet": "change-set"}[parts[0]]
	if err != nil || parsed.Service != "cloudformation" || kind == "" || len(parts) != 3 || strings.Contains(text, " ") {
		return false
	}
	n.ids.kinds[text], n.ids.lastARN = kind+"-id", text
	if !n.authored.has(parts[1]) {
		n.ids.kinds[parts[1]] = kind + "-name"
	}
	return true
}

// learnPhysicalID notes only the last part of an ARN or a queue's URL, so that the
// rest of its shape is still checked. The ids of a wait condition and its handle
// look like those, but end in a logical id and vary in the middle.
func (n *Normaliser) learnPhysicalID(text string) {
	last := text
	if arn.IsARN(text) && !strings.Contains(text, ":stack/") || strings.HasPrefix(text, "http") && expressions().queueURL.MatchString(text) {
		last = text[strings.LastIndexAny(text, ":/")+1:]
	}
	switch {
	case n.authored.has(last):
	case len(last) >= minEmbedded:
		n.ids.add(physicalID, last)
	default:
		n.ids.add(physicalID, text)
	}
}

func isOpaque(member, text string) bool {
	switch member {
	case "VersionId": // IAM and the registry count their versions; S3 does not
		return text != "null" && strings.Trim(text, "v"+digits) != ""
	case "OperationId", "ClientRequestToken", "RegistrationToken", "RequestToken", "StackDriftDetectionId", "StackSetId", "StackRefactorId",
		"HookResultId", "RoleId", "UserId", "GroupId", "PolicyId", "InstanceProfileId", "AssumedRoleId", "AccessKeyId",
		"MessageId", "UploadId":
		return true
	}
	return false
}
