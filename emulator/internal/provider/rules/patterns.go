package rules

import (
	"regexp"
	"sync"
)

// patterns holds each *regexp.Regexp that has been used, so that none is compiled before main, or twice.
var patterns sync.Map

// matches reports whether the whole of a text matches a pattern.
func matches(pattern, text string) bool {
	compiled, ok := patterns.Load(pattern)
	if !ok {
		compiled, _ = patterns.LoadOrStore(pattern, regexp.MustCompile(`^(?:`+pattern+`)$`))
	}
	return compiled.(*regexp.Regexp).MatchString(text)
}

// lazyPattern is for a pattern that is searched for inside a text.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
