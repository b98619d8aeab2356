package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/cfn-parity/cfn-parity/harness/internal/userfile"
)

// standardOutput is the file name that stands for it.
const standardOutput = "-"

// output is a file that a flag asks for.
type output struct {
	flag, file string
	// kind is what it will hold, if that is one of the stored formats.
	kind userfile.Content
}

// vetOutputs finds, before any work, why a file could not or should not be
// written. Missing folders are made later.
func vetOutputs(outputs ...output) error {
	outputs = slices.DeleteFunc(outputs, func(o output) bool { return o.file == "" })
	flags := map[string]string{}
	for _, o := range outputs {
		path, _ := filepath.Abs(o.file)
		if other, taken := flags[path]; taken && o.file != os.DevNull {
			return fmt.Errorf("--%s and --%s cannot both be %s", other, o.flag, o.file)
		}
		flags[path] = o.flag
		if err := o.vet(); err != nil {
			return err
		}
	}
	return nil
}

func (o output) vet() error {
	switch info, err := os.Stat(o.file); {
	case o.file == standardOutput || errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("--%s: %w", o.flag, err)
	case info.IsDir():
		return fmt.Errorf("--%s %s is a folder, not a file", o.flag, o.file)
	}
	// "run --json scenario.json" takes --json for a switch, and would lose the scenario.
	if held := userfile.ContentOf(o.file); held != userfile.Unknown && held != o.kind {
		return fmt.Errorf("--%s takes the file to write, and %s is a %s", o.flag, o.file, held)
	}
	return nil
}

// writeOutput writes a file, or standard output if the file is "-".
func writeOutput(stdout io.Writer, file string, content []byte) error {
	if file != standardOutput {
		return userfile.Write(file, content)
	}
	_, err := stdout.Write(content)
	return err
}

// deliver is writeOutput that also says which file it wrote.
func deliver(cmd *cobra.Command, file string, content []byte) error {
	err := writeOutput(cmd.OutOrStdout(), file, content)
	if err == nil && file != standardOutput {
		fmt.Fprintln(cmd.ErrOrStderr(), "Wrote", file)
	}
	return err
}
