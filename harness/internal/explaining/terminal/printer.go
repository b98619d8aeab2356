package terminal

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// Printer writes results to one stream.
type Printer struct {
	// Verbose shows every scenario and every difference, not only what fails.
	Verbose bool

	out    io.Writer
	colour bool
}

// New gives a printer that uses colour if out is a terminal and NO_COLOR is not set.
func New(out io.Writer) *Printer {
	file, isFile := out.(*os.File)
	colour := isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return &Printer{out: out, colour: colour}
}

// style is the parameter of an ANSI "select graphic rendition" sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
)

func (p *Printer) paint(s style, text string) string {
	if !p.colour || text == "" {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}

func (p *Printer) line(format string, args ...any) {
	fmt.Fprintf(p.out, format+"\n", args...)
}

// field prints a labelled line of detail, unless there is nothing to say.
func (p *Printer) field(indent int, label, text string) {
	if text != "" {
		p.line("%*s%s %s", indent, "", p.paint(faint, fmt.Sprintf("%-9s", label+":")), text)
	}
}
