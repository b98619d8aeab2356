package compose

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
	"github.com/cfn-parity/cfn-parity/internal/events"
)

// unknown stands, in a name, for a part that depends on where it is made.
const unknown = "\x00"

// A name is one that must differ from play to play. One part of it is changed wherever that occurs, in
// calls, templates and replies alike, so that all that refers to it follows.
type name struct {
	whole, part string
	// parameter is the one whose value the part is, if any.
	parameter string
	// isToken says that it only marks a request, and is not worth a note.
	isToken bool
}

type namer struct {
	*composer
	templates *templates
	// keys are those of the templates. A part that is also one can take no hyphen.
	keys  map[string]bool
	names []name
	parts *replacer
	taken map[string]bool
}

// makeNamesUnique gives each name a random part, which the file will have as %{uid1}.
func (c *composer) makeNamesUnique() {
	n := &namer{composer: c, templates: c.templates(), keys: map[string]bool{}, parts: newReplacer(), taken: map[string]bool{}}
	for _, e := range c.entries {
		n.inCall(e)
	}
	n.inTemplates()
	// The shortest go first, since a name that holds one of them needs no more.
	slices.SortStableFunc(n.names, func(a, b name) int { return len(a.part) - len(b.part) })
	var changed []string
	for _, found := range n.names {
		if n.choose(found) && !found.isToken {
			changed = append(changed, found.part)
		}
	}
	if len(changed) > 0 {
		c.note("To make names unique, a random part is put into these wherever they occur: %s.", listed(changed))
	}
	c.changeTexts(func(member, text string) string {
		if hasSuffix(member, "Status", "Type", "Code", "Action", "Capabilities") {
			return text
		}
		return n.rename(text)
	})
	c.changeKeys(n.rename)
}

func (n *namer) inCall(e *entry) {
	for _, s := range e.subjects() {
		if s.member == "StackName" && (!isID(s.text) || e.inherited) || !isID(s.text) && s.member != "ChangeSetName" && (e.creates() || e.failed()) {
			n.addLiteral(events.StackName(s.text))
		}
	}
	// A replay would otherwise be answered as a repeat of the original request.
	for _, member := range []string{"ClientRequestToken", "ClientToken"} {
		if token, given := e.Input[member].(string); given {
			n.names = append(n.names, name{whole: token, part: token, isToken: true})
		}
	}
	// And it would adopt the original, and delete it in the end.
	for _, imported := range objectsIn(e.Input["ResourcesToImport"]) {
		transcript.EachText(imported["ResourceIdentifier"], func(_, text string) { n.addLiteral(lastPart(text)) })
	}
}

func (n *namer) addLiteral(text string) { n.add([]piece{{text: text}}) }

// add chooses the part of a name to change: a parameter's value that is distinctive, or else the longest text.
func (n *namer) add(pieces []piece) {
	places := strings.NewReplacer(n.Identity.Account, unknown, n.Identity.Region, unknown)
	var found name
	for _, p := range pieces {
		found.whole += places.Replace(p.text)
	}
	best, at := 0, 0
	for _, p := range pieces {
		for i, text := range strings.Split(places.Replace(p.text), unknown) {
			at += min(i, 1)
			part := wholeWords(found.whole, at, at+len(text))
			at += len(text)
			worth := len(strings.Trim(part, "-_/.: "))
			if worth >= 8 && p.parameter != "" {
				worth += 1000
			}
			if worth > best {
				best, found.part, found.parameter = worth, part, ""
				if part == p.text {
					found.parameter = p.parameter
				}
			}
		}
	}
	n.names = append(n.names, found)
}

// wholeWords gives a stretch of a name, less any word at its ends that may go on beyond them.
func wholeWords(whole string, start, end int) string {
	joins := func(at int) bool {
		return at >= 0 && at < len(whole) && (isWordByte(whole[at]) || whole[at] == unknown[0])
	}
	for start < end && joins(start-1) && isWordByte(whole[start]) {
		start++
	}
	for start < end && joins(end) && isWordByte(whole[end-1]) {
		end--
	}
	return strings.TrimSuffix(whole[start:end], ".fifo")
}

// Lengths. The tightest types take 28 or 32 characters, and an account or a region has up to 14.
const (
	roomyName     = 19
	unknownLength = 14
	uidLength     = 8
	maxUIDs       = 1000
	// fewUIDs is how many names that differ only in their ends may each keep its length.
	fewUIDs = 8
)

// choicesFor gives the ways to put a random part into a name's core, best first. Not knowing what the name's
// type allows, it gives a name no hyphen that it did not have, and tries not to make a long one longer.
func (n *namer) choicesFor(found name, core string, number int) []string {
	uid := n.uid(number)
	choices := []string{core + uid}
	if strings.Contains(found.whole, "-") && !n.keys[core] && !strings.Contains(core, "::") {
		choices = slices.Insert(choices, 0, core+"-"+uid)
	}
	if len(core) <= uidLength || found.isToken {
		return choices
	}
	sameLength := strings.ToValidUTF8(core[:len(core)-uidLength], "") + uid
	if len(found.whole)+unknownLength*strings.Count(found.whole, unknown) > roomyName && number < fewUIDs {
		return slices.Insert(choices, 0, sameLength)
	}
	return append(choices, sameLength)
}

// choose decides what a name's part becomes, and reports false if it needs or can have no change.
func (n *namer) choose(found name) bool {
	if n.rename(found.whole) != found.whole {
		return false
	}
	core := strings.TrimRightFunc(found.part, func(r rune) bool { return r > '~' || !isWordByte(byte(r)) })
	for number := 0; core != "" && number < maxUIDs; number++ {
		choices := n.choicesFor(found, core, number)
		for i := range choices {
			choices[i] += found.part[len(core):]
		}
		fit := slices.IndexFunc(choices, func(choice string) bool { return n.templates.accepts(found.parameter, found.part, choice) })
		if fit < 0 {
			break
		}
		if !n.taken[choices[fit]] {
			n.taken[choices[fit]] = true
			n.parts.add(found.part, choices[fit])
			return true
		}
	}
	n.note("The name %s could not be made unique. A replay fails where something has it.", strings.ReplaceAll(found.whole, unknown, "…"))
	return false
}

// uid gives one as a play would, to be replaced by its variable in the end.
func (c *composer) uid(number int) string {
	for len(c.uids) <= number {
		c.uids = append(c.uids, strconv.FormatUint(0xa0000000+rand.Uint64N(0x60000000), 16))
	}
	return c.uids[number]
}

func (n *namer) rename(text string) string {
	if !n.parts.occursIn(text) {
		return text
	}
	kept := vocabularyIn(text)
	var out strings.Builder
	done := 0
	for start, end := range n.parts.find(text) {
		for len(kept) > 0 && kept[0][1] < end {
			kept = kept[1:]
		}
		if len(kept) == 0 || kept[0][0] > start {
			out.WriteString(text[done:start] + n.parts.with[text[start:end]])
			done = end
		}
	}
	return out.String() + text[done:]
}
