package main

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

func (b *bench) builtInSuites() error {
	counts := map[*subject]int{}
	for _, s := range b.programs {
		var err error
		if counts[s], err = s.countScenarios(filepath.Join(b.scratch, "results.json")); err != nil {
			return err
		}
	}
	rate := func(args ...string) func(*subject) (float64, error) {
		return func(s *subject) (float64, error) {
			milliseconds, err := timed(func() error { return s.run(args...) })
			return float64(counts[s]) * 1000 / milliseconds, err
		}
	}
	return errors.Join(
		b.compare("Built-in scenarios a second", b.programs, 5, rate()),
		b.compare("The same, in one process", b.programs, 3, rate("--procs", "1")),
	)
}

func (s *subject) countScenarios(resultsFile string) (int, error) {
	if err := s.run("--json", resultsFile); err != nil {
		return 0, err
	}
	text, err := os.ReadFile(resultsFile)
	if err != nil {
		return 0, err
	}
	var results struct{ Scenarios []struct{} }
	err = json.Unmarshal(text, &results)
	return len(results.Scenarios), err
}

// scenarioFiles has this checkout play the files on each server.
func (b *bench) scenarioFiles() error {
	if b.corpus == "" {
		return nil
	}
	return b.compare("Scenario files, ms", b.servers, 3, func(s *subject) (float64, error) {
		return withServer(s, func(server *server) (float64, error) {
			return timed(func() error { return b.programs[0].run(b.corpus, "--target", server.url) })
		})
	})
}

// run accepts a run that found differences, which is exit code 1.
func (s *subject) run(args ...string) error {
	_, err := output(exec.Command(s.binary, append([]string{"run"}, args...)...))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return nil
	}
	return err
}
