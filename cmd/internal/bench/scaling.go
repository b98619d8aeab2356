package main

import (
	"bytes"
	"fmt"
	"maps"
	"os/exec"
	"path"
	"slices"
	"strings"

	"golang.org/x/tools/benchmark/parse"
)

// tenTimes starts the name of each Go benchmark that has two parts: a small one, and then one ten times as large.
const tenTimes = "BenchmarkTenTimes"

// scaling runs those benchmarks, and gives the median ratios of their parts.
func (b *bench) scaling() error {
	files, err := output(exec.Command("git", "grep", "-l", "^func "+tenTimes))
	if err != nil {
		return err
	}
	var packages []string
	for file := range strings.FieldsSeq(string(files)) {
		packages = append(packages, "./"+path.Dir(file))
	}
	args := append([]string{"test", "-run=^$", "-bench=^" + tenTimes, "-benchmem", "-benchtime=1s"}, slices.Compact(packages)...)
	times, memory := map[string][]float64{}, map[string][]float64{}
	for range 5 {
		out, err := output(exec.Command("go", args...))
		if err != nil {
			return err
		}
		var small *parse.Benchmark
		for line := range bytes.Lines(out) {
			measured, err := parse.ParseLine(string(line))
			switch {
			case err != nil: // not a line of results
			case small == nil:
				small = measured
			default:
				name, _, _ := strings.Cut(strings.TrimPrefix(measured.Name, tenTimes), "-")
				times[name] = append(times[name], measured.NsPerOp/small.NsPerOp)
				memory[name] = append(memory[name], float64(measured.AllocedBytesPerOp)/float64(small.AllocedBytesPerOp))
				small = nil
			}
		}
	}
	fmt.Fprintln(b.table, "\nTen times the work\ttime\tmemory allocated")
	for _, name := range slices.Sorted(maps.Keys(times)) {
		fmt.Fprintf(b.table, "%s\t%.1f\t%.1f\n", name, median(times[name]), median(memory[name]))
	}
	return nil
}
