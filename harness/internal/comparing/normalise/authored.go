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
		for word := range eachWord(strings.ToLower(text)) {
			a.words[word] = true
		}
	}
	// What a request merely passes on from an earlier reply is not the author's.
	heard, heardWords := map[string]bool{}, map[string]bool{}
	for _, call := range t.Calls {
		transcript.EachText(call.Input, func(_, text string) {
			a.values[text] = a.values[text] || !heard[text]
			for word := range eachWord(text) {
				if !heardWords[word] {
					a.words[strings.ToLower(word)] = true
				}
			}
		})
		transcript.EachText(call.Reply, func(_, text string) {
			if heard[text] {
				return
			}
			heard[text] = true
			for word := range eachWord(text) {
				if couldBeRandom(word) {
					heardWords[word] = true
				}
			}
		})
	}
	return a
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
