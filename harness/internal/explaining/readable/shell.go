package readable

import (
	"fmt"
	"strings"
	"unicode"
)

// ShellWord gives word as one shell word. The result is a single printable line.
func ShellWord(word string) string {
	if word != "" && !strings.ContainsFunc(word, needsQuotes) {
		return word
	}
	return ShellQuoted(word)
}

// ShellQuoted is [ShellWord], in quotes even if a command would need none.
func ShellQuoted(word string) string {
	if strings.ContainsFunc(word, unprintable) {
		return escaped(word)
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ShellCommand quotes the words and makes a command of them.
func ShellCommand(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = ShellWord(word)
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	plain := r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
	return !plain && !strings.ContainsRune("-_./:=@,+", r)
}

func unprintable(r rune) bool { return !unicode.IsPrint(r) }

// escaped uses the $'…' form, which bash, zsh and POSIX.1-2024 share.
func escaped(word string) string {
	var out strings.Builder
	for _, b := range []byte(word) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&out, `\%03o`, b)
		} else {
			out.WriteByte(b)
		}
	}
	return "$'" + out.String() + "'"
}
