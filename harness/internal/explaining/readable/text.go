package readable

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Text spells out line breaks, terminal escapes and invisible characters as
// JSON does, so that text is one line and JSON stays JSON.
func Text(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(&out, `\u%04x`, unit)
			}
		}
	}
	return out.String()
}

// Clip shortens text to at most limit characters.
func Clip(text string, limit int) string {
	count := 0
	for at := range text {
		if count++; count > limit {
			return text[:at] + "…"
		}
	}
	return text
}

// Count gives "1 scenario" or "2 scenarios".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Percent gives part of whole. It never rounds to 0% or 100%, which would hide
// the one scenario that matters.
func Percent(part, whole int) string {
	if whole == 0 {
		return "n/a"
	}
	percent := (200*part + whole) / (2 * whole)
	if 0 < part && part < whole {
		percent = min(max(percent, 1), 99)
	}
	return strconv.Itoa(percent) + "%"
}
