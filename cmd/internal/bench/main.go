// Command bench measures this checkout beside an earlier release, and beside moto if that is
// given. It prints each figure with its ratios. `make bench` runs it from the root of the repository.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"text/tabwriter"
	"time"
)

func main() {
	log.SetFlags(0)
	var b bench
	release := flag.String("release", "", "the `commit` to compare with")
	moto := flag.String("moto", "", "moto's server, to compare with that too")
	flag.StringVar(&b.corpus, "corpus", "", "a folder of scenario files to run on each server")
	flag.BoolVar(&b.firstBuilds, "builds", false, "also measure a first `make parity` and `make test`, with an empty build cache")
	flag.Parse()
	if err := b.run(*release, *moto); err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	corpus      string
	firstBuilds bool
	// scratch is a folder that is removed at the end.
	scratch string
	// programs has this checkout and then the release. Servers has moto as well.
	programs, servers []*subject
	table             *tabwriter.Writer
}

func (b *bench) run(release, moto string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "parity-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if err := b.findSubjects(release, moto); err != nil {
		return err
	}
	b.table = tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	defer b.table.Flush()
	fmt.Fprint(b.table, "Work\tnow")
	for _, other := range b.servers[1:] {
		fmt.Fprintf(b.table, "\t%s\tratio", other.name)
	}
	fmt.Fprintln(b.table)
	for _, step := range []func() error{b.startUp, b.stackCycle, b.scenarioFiles, b.builtInSuites, b.builds, b.scaling} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// compare adds a row with each subject's median, and the ratio of this checkout's to it. The
// subjects take turns, so that a machine which slows down meanwhile does not favour one.
func (b *bench) compare(work string, subjects []*subject, rounds int, measure func(*subject) (float64, error)) error {
	figures := make([][]float64, len(subjects))
	for range rounds {
		for i, s := range subjects {
			figure, err := measure(s)
			if err != nil {
				return fmt.Errorf("%s, on %s: %w", work, s.name, err)
			}
			figures[i] = append(figures[i], figure)
		}
	}
	now := median(figures[0])
	fmt.Fprintf(b.table, "%s\t%.1f", work, now)
	for _, other := range figures[1:] {
		fmt.Fprintf(b.table, "\t%.1f\t%.2f", median(other), now/median(other))
	}
	fmt.Fprintln(b.table)
	return nil
}

func median(figures []float64) float64 { return slices.Sorted(slices.Values(figures))[len(figures)/2] }

func timed(work func() error) (milliseconds float64, err error) {
	start := time.Now()
	err = work()
	return time.Since(start).Seconds() * 1000, err
}
