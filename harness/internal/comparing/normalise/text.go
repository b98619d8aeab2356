package normalise

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/pattern"
)

var expressions = sync.OnceValue(func() (e struct {
	kind, epoch, timestamp, requestID, queueURL, origin, uuid, generated, hex, names, failed, placeholder *regexp.Regexp
}) {
	e.kind = regexp.MustCompile(`^[\w-]+$`)
	e.epoch = regexp.MustCompile(`^\d{10,13}(\.\d+)?$`)
	e.timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?`)
	e.requestID = regexp.MustCompile(`(?i)(?:Request ?(?:Token|ID)|Host ?ID|SDK Attempt Count): ([^\s,;)"]+)`)
	e.queueURL = regexp.MustCompile(`^https?://.*/\d{12}/[\w.-]+$`)
	// The start of a queue's URL, and of any URL of an emulator on this machine.
	e.origin = regexp.MustCompile(`(https?://[^/\s"]+)/\d{12}/|(https?://(?:127\.0\.0\.1|localhost|\[::1\]):\d+)`)
	e.uuid = regexp.MustCompile(`(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	e.generated = regexp.MustCompile(`\b(?:[A-Za-z0-9]+-)+[A-Za-z0-9]{8,17}\b`)
	e.hex = regexp.MustCompile(`\b[0-9a-f]{16,}\b`)
	e.names = regexp.MustCompile(`\[[\w:.]+(?:, [\w:.]+)+\]`)
	e.failed = regexp.MustCompile(`(?:The following resource\(s\) failed to (?:create|update): \[[^\]]*\]\. ?)+`)
	e.placeholder = regexp.MustCompile(`<([\w-]+):\d+>`)
	return e
})

// text normalises one string.
func (w *walker) text(text string, at place) string {
	if !at.inDocument && isVolatile(at.member, text) {
		return w.volatile(text)
	}
	if kind := w.ids.kinds[text]; kind != "" && (len(text) >= minEmbedded || holdsID(at.member)) {
		return w.madeUp(kind, text)
	}
	if name := w.pseudoParameter(text); name != "" && at.member != "" {
		return w.variable(name)
	}
	var out strings.Builder
	for text := range strings.Lines(text) {
		out.WriteString(w.line(text))
	}
	if !isMessage(at.member) {
		return out.String()
	}
	return expressions().names.ReplaceAllStringFunc(w.races.loosenReason(out.String()), func(list string) string {
		return "[" + pattern.Set(strings.Split(list[1:len(list)-1], ", ")) + "]"
	})
}

// pseudoParameter names the variable that text is the value of, if a template asks for it.
func (w *walker) pseudoParameter(text string) string {
	identity := w.transcript.Identity
	switch {
	case text == identity.Region && w.authored.inTemplate("AWS::Region"):
		return "region"
	case text == identity.Partition && w.authored.inTemplate("AWS::Partition"):
		return "partition"
	}
	return ""
}

func (w *walker) variable(name string) string {
	switch {
	case w.standalone && strings.HasPrefix(name, "uid"):
		return pattern.AnyHex
	case w.standalone:
		return pattern.Any
	}
	return "%{" + name + "}"
}

// line replaces the parts of one line that vary. Earlier rules win where two overlap.
func (w *walker) line(text string) string {
	l := &line{text: text}
	for _, mask := range w.masks {
		l.replaceMatches(mask.expression, func(found string) string { return w.hole(mask.kind, found) })
	}
	w.replaceIDs(l)
	// A region, ARN or time that a template spells out is the same wherever it runs.
	if w.holdsUID(text) || strings.Contains(text, w.transcript.Identity.Account) || !w.authored.inTemplate(strings.TrimSpace(text)) {
		w.replaceLookalikes(l)
		w.replaceSurroundings(l)
	}
	return l.String()
}

func (w *walker) replaceIDs(l *line) {
	// An account's root is also the caller on most emulators, and policies name it.
	if caller := w.transcript.Identity.CallerARN; !strings.HasSuffix(caller, ":root") {
		l.replaceText(caller, isWordRune, func() string { return pattern.Any })
	}
	for _, id := range w.ids.within(l.text) {
		l.replaceText(id, isWordRune, func() string { return w.madeUp(w.ids.kinds[id], id) })
	}
}

// replaceLookalikes covers what is known by its shape alone.
func (w *walker) replaceLookalikes(l *line) {
	e := expressions()
	for _, volatile := range []*regexp.Regexp{e.requestID, e.timestamp, e.origin} {
		l.replaceMatches(volatile, w.volatile)
	}
	madeUp := func(kind string, likely func(string) bool) func(string) string {
		return func(found string) string {
			if w.authored.has(found) || !likely(found) {
				return ""
			}
			return w.madeUp(kind, found)
		}
	}
	always := func(string) bool { return true }
	l.replaceMatches(e.uuid, madeUp("uuid", always))
	l.replaceMatches(e.generated, madeUp(physicalID, w.endsAtRandom))
	l.replaceMatches(e.hex, madeUp("hex", always))
}

// endsAtRandom tells a generated name, such as vpc-0a1b2c3d or web-Role-K3JD8WPQ1XZA,
// from words joined by hyphens.
func (w *walker) endsAtRandom(name string) bool {
	last := name[strings.LastIndex(name, "-")+1:]
	if w.authored.has(last) {
		return false
	}
	return strings.ContainsAny(last, digits) || strings.Trim(last, "abcdef") == "" ||
		len(last) >= 12 && (w.holdsUID(name) || last[1:] != strings.ToLower(last[1:]))
}

func (n *Normaliser) holdsUID(text string) bool {
	return slices.ContainsFunc(n.transcript.UIDs, func(uid string) bool { return uid != "" && strings.Contains(text, uid) })
}

// replaceSurroundings covers the generated names and where the play ran.
func (w *walker) replaceSurroundings(l *line) {
	identity := w.transcript.Identity
	replace := func(text string, joins func(rune) bool, replacement string) {
		l.replaceText(text, joins, func() string { return replacement })
	}
	never := func(rune) bool { return false }
	for i, uid := range w.transcript.UIDs {
		replace(uid, never, w.variable("uid"+strconv.Itoa(i+1)))
	}
	replace(identity.Account, isDigit, w.variable("account"))
	replace("arn:"+identity.Partition+":", never, "arn:"+w.variable("partition")+":")
	if w.authored.inTemplate("AWS::Partition") {
		// With these beside it, "aws" is part of a tag's key, a path or a host.
		replace(identity.Partition, func(r rune) bool { return isWordRune(r) || strings.ContainsRune("-.:_/", r) }, w.variable("partition"))
	}
	suffix := URLSuffix(identity.Partition)
	replace(identity.Region+"."+suffix, never, w.variable("region")+"."+w.variable("urlSuffix"))
	replace(identity.Region, isDigit, w.variable("region")) // also in a zone's name
	// A service principal ends in amazonaws.com in every partition; a bucket's host does not.
	if w.authored.inTemplate("AWS::URLSuffix") || strings.Contains(l.text, ".s3."+suffix) {
		replace(suffix, isWordRune, w.variable("urlSuffix"))
	}
}
