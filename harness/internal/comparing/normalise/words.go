package normalise

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

// eachWord yields the runs of letters and digits in a text.
func eachWord(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return !isWordRune(r) })
}

func words(text string) []string { return slices.Collect(eachWord(text)) }

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || isDigit(r)
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func couldBeRandom(word string) bool { return len(word) >= 8 || strings.ContainsFunc(word, isDigit) }
