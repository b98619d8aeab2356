package userfile

import (
	"bytes"
	"fmt"

	"github.com/tidwall/gjson"
)

// Error is a problem with a user's file.
type Error struct {
	File string
	Line int // 0 when the problem has no one place
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// Source is a file that was read. It places the problems that a caller finds
// later, while validating what was decoded.
type Source struct {
	file string
	text []byte
}

// Errorf returns an [*Error] at the line of a gjson path such as "steps.2.call".
// If the path is not in the file, the error has no line.
func (s Source) Errorf(path, format string, args ...any) error {
	err := &Error{File: s.file, Err: fmt.Errorf(format, args...)}
	if at := gjson.GetBytes(s.text, path); at.Exists() {
		err.Line = s.line(at.Index)
	}
	return err
}

func (s Source) errorAt(offset int, format string, args ...any) error {
	return &Error{File: s.file, Line: s.line(offset), Err: fmt.Errorf(format, args...)}
}

func (s Source) line(offset int) int {
	return 1 + bytes.Count(s.text[:min(offset, len(s.text))], []byte("\n"))
}
