package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"
)

// progress shows how far a run has come: one line that is rewritten on a
// terminal, and a plain line now and then elsewhere. A quick run shows none.
type progress struct {
	out      io.Writer
	live     bool
	total    int
	started  time.Time
	lastLine time.Time
	visible  bool
}

const (
	quietAtFirst     = 500 * time.Millisecond
	plainLineSpacing = 15 * time.Second
)

func newProgress(out io.Writer, total int) *progress {
	return &progress{out: out, live: isTerminal(out), total: total, started: time.Now(), lastLine: time.Now()}
}

func (p *progress) show(done int) {
	elapsed := time.Since(p.started)
	if done != p.total {
		left := elapsed / time.Duration(done) * time.Duration(p.total-done)
		p.say(fmt.Sprintf("%d of %d scenarios, about %s left", done, p.total, max(left.Round(time.Second), time.Second)))
	}
}

func (p *progress) say(line string) {
	switch {
	case time.Since(p.started) < quietAtFirst:
	case p.live:
		fmt.Fprint(p.out, line)
		p.visible = true
	case time.Since(p.lastLine) >= plainLineSpacing:
		fmt.Fprintln(p.out, line)
		p.lastLine = time.Now()
	}
}

// clear makes way for other output.
func (p *progress) clear() {
	if p.visible {
		fmt.Fprint(p.out, "\r\x1b[K")
		p.visible = false
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
