package normalise

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// Fingerprint digests what a scenario asks of a target: the calls that change
// something, in order, and the calls that it observes. It leaves out polls,
// pages, repeats and clean-up, and every word that depends on the target, so it
// changes only when the scenario does. It is part of the snapshot format: a change
// here would make every stored snapshot stale.
func Fingerprint(t *transcript.Transcript) string {
	// Finding the scenario's own words is costly, and can only rule ids out. So it
	// matters only if a request has a word that might be an id.
	hasty := newWith(t, authored{})
	if fingerprint := hasty.fingerprint(); !hasty.blurredID {
		return fingerprint
	}
	return New(t).fingerprint()
}

func (n *Normaliser) fingerprint() string {
	var requests []string
	for _, call := range n.transcript.Calls {
		if call.Purpose == transcript.Step && !call.OnlyReads() {
			requests = append(requests, n.request(call))
		}
	}
	requests = slices.Compact(requests)
	for _, o := range n.transcript.Observations {
		if o.Call > 0 && o.Call <= len(n.transcript.Calls) {
			requests = append(requests, o.Key+" "+n.request(n.transcript.Calls[o.Call-1]))
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(requests, "\n")))
	return hex.EncodeToString(sum[:8])
}

func (n *Normaliser) request(call transcript.Call) string {
	var out strings.Builder
	out.WriteString(call.Operation)
	n.writeBlurred(&out, "", call.Input)
	return out.String()
}

func (n *Normaliser) writeBlurred(out *strings.Builder, member string, value any) {
	if isBinary(value) {
		value = "binary" // a generated name inside an archive changes its checksums too
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			// S3 wants a bucket's region in every region but one.
			if !hasSuffix(key, "NextToken", "Marker", "ContinuationToken", "CreateBucketConfiguration") {
				out.WriteByte(' ')
				n.blur(out, key)
				out.WriteByte('=')
				n.writeBlurred(out, key, value[key])
			}
		}
	case []any:
		for _, element := range value {
			n.writeBlurred(out, member, element)
		}
	case string:
		if !namesSomething(member) {
			n.blur(out, value)
		}
	default:
		fmt.Fprint(out, value)
	}
	out.WriteByte(';')
}

// isBinary reports whether a value is a blob that is not text, in either of its forms.
func isBinary(value any) bool {
	text, _ := value.(string)
	encoded, _ := value.(map[string]any)
	return strings.Contains(text, "\x00") || len(encoded) == 1 && encoded["base64"] != nil
}

// namesSomething reports whether a member of a request may hold a name or an id
// that a target chose, in whatever shape that target likes.
func namesSomething(member string) bool {
	return member != "LogicalResourceId" &&
		hasSuffix(member, "Name", "Names", "Id", "Arn", "ARN", "ARNs", "Url", "URL", "Token", "Handle", "Bucket")
}

// blur writes a text with a star for each word that depends on the play or the target.
func (n *Normaliser) blur(out *strings.Builder, text string) {
	text = strings.ReplaceAll(text, "\r", "")
	out.Grow(len(text))
	written, start := 0, 0
	for end := range len(text) + 1 {
		if end < len(text) && !endsWord(text[end]) {
			continue
		}
		if end > start && n.varies(text[start:end]) {
			out.WriteString(text[written:start])
			out.WriteByte('*')
			written = end
		}
		start = end + 1
	}
	out.WriteString(text[written:])
}

func endsWord(c byte) bool {
	switch c {
	case ' ', '\t', '\n', '"', '\'', ',', '[', ']', '{', '}', '\\':
		return true
	}
	return false
}

func (n *Normaliser) varies(word string) bool {
	if n.holdsUID(word) || namesPlace(word) {
		return true
	}
	hasID := n.ids.kinds[word] != "" ||
		len(word) > minEmbedded && slices.ContainsFunc(n.ids.longestFirst(), func(id string) bool { return strings.Contains(word, id) })
	n.blurredID = n.blurredID || hasID
	return hasID
}

// namesPlace reports whether a word holds an ARN, a URL, an account, a region or a
// partition. It knows those of every target, since a template may spell one out.
func namesPlace(word string) bool {
	run := 0
	for i := range len(word) {
		c := word[i]
		if run++; !isDigit(rune(c)) {
			run = 0
		}
		switch {
		case run == len("123456789012"),
			c == ':' && (strings.HasSuffix(word[:i], "arn") || strings.HasPrefix(word[i:], "://")),
			c == '.' && strings.HasSuffix(word[:i], "amazonaws"):
			return true
		}
	}
	return word == "aws" || strings.Contains(word, "-") && regionOrPartition().MatchString(word)
}

var regionOrPartition = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[a-z]{2}(-[a-z]+)+-\d|^aws-[a-z-]+$`) })
