package search

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cfn-parity/cfn-parity/harness/internal/comparing/result"
	"github.com/cfn-parity/cfn-parity/harness/internal/explaining/triage"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/scenariofile"
)

// Finding is one cause, with the smallest scenario that was found to show it.
type Finding struct {
	triage.Lead
	// Story says in words what the scenario does.
	Story string
	File  *scenariofile.File
}

// IsProof reports whether more than another emulator stands behind the finding.
func (f *Finding) IsProof() bool { return f.Invariant != "" || f.File.Evidence == result.AWS }

// Calls counts the scenario's steps that are not waits.
func (f *Finding) Calls() int {
	return len(slices.DeleteFunc(slices.Clone(f.File.Steps), func(s scenariofile.Step) bool { return s.Call == "" }))
}

// confirm trims the file, and reports whether it then matches on the reference and shows its cause on the target
// once more. One that does not is taken for a race.
func (s *shrinker) confirm(ctx context.Context) (bool, error) {
	if err := s.trimFile(ctx); err != nil {
		return false, err
	}
	onReference, err := s.playFile(ctx, s.Against, s.best.File, s.best.Made)
	if err != nil {
		return false, err
	}
	again, err := s.judge(ctx, s.best, s.best.File)
	if _, shows := again.find(s.cause); err != nil || shows && onReference.Outcome == result.Match {
		return err == nil, err
	}
	s.Tally.Unrepeated++
	return false, nil
}

func (s *shrinker) finding() *Finding {
	shown, _ := s.best.find(s.cause)
	shown.Title = s.cause
	var moves []string
	for i, move := range s.best.History.Moves {
		moves = append(moves, move.Words(s.best.Before[i]))
	}
	f := &Finding{Lead: shown.Lead, Story: strings.Join(moves, "; "), File: new(*s.best.File)}
	f.File.Name = "explored/" + slug(moves[len(moves)-1], 50) + "--" + slug(strings.TrimPrefix(s.cause, "cloudformation."), 110)
	f.File.About = fmt.Sprintf("Found by explore. The moves: %s. What %s did: %s.", f.Story, s.Target.Name, s.cause)
	switch {
	case f.Invariant != "":
		f.File.About += " That breaks an invariant, which AWS keeps."
	case !f.IsProof():
		f.File.About += " Until this file is recorded on AWS, that is a lead and not proof. To settle it: parity record --target aws --account ID FILE"
	}
	f.File.Format = f.File.LowestFormat()
	return f
}

// slug gives as many of the words as fit, in lower case and joined by dashes.
func slug(text string, longest int) string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(text, "'", "") {
		if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			r = ' '
		} else if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	words := strings.Fields(spaced.String())
	for len(words) > 1 && len(strings.Join(words, "-")) > longest {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "-")
}
