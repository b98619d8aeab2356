package main

import (
	"errors"
	"os"
	"os/exec"
)

// builds follows a newcomer, whose modules are downloaded but whose build cache is empty.
func (b *bench) builds() error {
	if !b.firstBuilds {
		return nil
	}
	secondsOfCPU := func(target string) func(*subject) (float64, error) {
		return func(s *subject) (float64, error) {
			command := exec.Command("make", target)
			command.Dir, command.Env = s.source, append(os.Environ(), "GOCACHE="+s.binary+"-cache")
			if _, err := output(command); err != nil {
				return 0, err
			}
			return (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), nil
		}
	}
	return errors.Join(
		b.compare("The first `make parity`, s of CPU", b.programs, 1, secondsOfCPU("parity")),
		b.compare("`make test` after it, s of CPU", b.programs, 1, secondsOfCPU("test")),
	)
}
