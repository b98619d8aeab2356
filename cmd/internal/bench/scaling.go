package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/benchmark/parse"
)

// tenTimes starts the name of each Go benchmark that has two parts: a small one, and then one ten times as large.
const tenTimes = "BenchmarkTenTimes"

// scaling runs those benchmarks, and gives the ratios of their parts.
func (b *bench) scaling() error {
	files, err := output(exec.Command("git", "grep", "-l", "^func "+tenTimes))
	if err != nil {
		return err
	}
	var packages []string
	for file := range strings.FieldsSeq(string(files)) {
		packages = append(packages, "./"+path.Dir(file))
	}
	args := []string{"test", "-run=^$", "-bench=^" + tenTimes, "-benchmem", "-benchtime=2s"}
	out, err := output(exec.Command("go", append(args, slices.Compact(packages)...)...))
	if err != nil {
		return err
	}
	fmt.Fprintln(b.table, "\nTen times the work\ttime\tmemory allocated")
	var small *parse.Benchmark
	for line := range bytes.Lines(out) {
		measured, err := parse.ParseLine(string(line))
		switch {
		case err != nil: // not a line of results
		case small == nil:
			small = measured
		default:
			name, _, _ := strings.Cut(strings.TrimPrefix(measured.Name, tenTimes), "-")
			fmt.Fprintf(b.table, "%s\t%.1f\t%.1f\n", name, measured.NsPerOp/small.NsPerOp, float64(measured.AllocedBytesPerOp)/float64(small.AllocedBytesPerOp))
			small = nil
		}
	}
	return nil
}
