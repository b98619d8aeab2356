package normalise

import (
	"strings"

	"github.com/cfn-parity/cfn-parity/harness/internal/playing/transcript"
)

// authored is the text that a scenario wrote itself, as opposed to what a target made up.
type authored struct {
	words  map[string]bool // in lower case
	values map[string]bool // whole strings of requests
	// inTemplate reports whether a template that was sent holds a text.
	inTemplate func(text string) bool
}

func authoredIn(t *transcript.Transcript) authored {
	a := authored{words: map[string]bool{}, values: map[string]bool{}, inTemplate: searchOf(transcript.SentTexts(t.Calls))}
	for _, text := range append([]string{t.Identity.Account, t.Identity.Region, t.Identity.Partition}, t.UIDs...) {
		for _, word := range words(strings.ToLower(text)) {
			a.words[word] = true
		}
	}
	// What a request merely passes on from an earlier reply is not the author's.
	replies := hearing{texts: map[string]bool{}, words: map[string]bool{}}
	for i, call := range t.Calls {
		eachString(call.Input, func(text string) {
			if _, sent := a.values[text]; sent {
				return
			}
			replies.catchUp(t.Calls[:i])
			a.values[text] = !replies.texts[text]
			for word := range eachWord(text) {
				if !couldBeRandom(word) || !replies.words[word] {
					a.words[strings.ToLower(word)] = true
				}
			}
		})
	}
	return a
}

// hearing is what the replies to a number of calls have said.
type hearing struct {
	calls int
	texts map[string]bool
	words map[string]bool // those that could be random
}

func (h *hearing) catchUp(calls []transcript.Call) {
	for ; h.calls < len(calls); h.calls++ {
		eachString(calls[h.calls].Reply, h.hear)
	}
}

func (h *hearing) hear(text string) {
	if h.texts[text] {
		return
	}
	h.texts[text] = true
	for word := range eachWord(text) {
		if couldBeRandom(word) {
			h.words[word] = true
		}
	}
}

// eachString visits every string in a document, in no fixed order.
func eachString(document any, visit func(string)) {
	switch document := document.(type) {
	case string:
		visit(document)
	case []any:
		for _, element := range document {
			eachString(element, visit)
		}
	case map[string]any:
		for _, member := range document {
			eachString(member, visit)
		}
	}
}

// has reports whether text is made only of the author's words, as a name that a
// template puts together is.
func (a authored) has(text string) bool {
	for word := range eachWord(strings.ToLower(text)) {
		if !a.words[word] {
			return false
		}
	}
	return true
}
