package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// subject is a program that is measured.
type subject struct {
	name, binary string
	// source is the folder of its source, and empty for moto.
	source string
}

// serve gives the command that serves an emulator on a loopback port.
func (s *subject) serve(port string) *exec.Cmd {
	if s.source == "" {
		return exec.Command(s.binary, "-H", "127.0.0.1", "-p", port)
	}
	return exec.Command(s.binary, "serve", "--listen", "127.0.0.1:"+port)
}

func (b *bench) findSubjects(release, moto string) error {
	if _, err := exec.LookPath(moto); moto != "" && err != nil {
		return fmt.Errorf("MOTO: %w", err)
	}
	old, archive := filepath.Join(b.scratch, "source"), filepath.Join(b.scratch, "source.tar")
	if _, err := output(exec.Command("git", "archive", "--prefix=source/", "--output", archive, release)); err != nil {
		return fmt.Errorf("the release to compare with must be in this clone: %w", err)
	}
	if _, err := output(exec.Command("tar", "-xf", archive, "-C", b.scratch)); err != nil {
		return err
	}
	b.programs = []*subject{{name: "now", source: "."}, {name: release, source: old}}
	b.servers = b.programs
	if moto != "" {
		b.servers = append(b.servers, &subject{name: "moto", binary: moto})
	}
	for i, s := range b.programs {
		if err := s.build(filepath.Join(b.scratch, fmt.Sprint("parity", i))); err != nil {
			return err
		}
	}
	return nil
}

// build builds the program as `make dist` does.
func (s *subject) build(binary string) error {
	s.binary = binary
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "./cmd/parity")
	build.Dir, build.Env = s.source, append(os.Environ(), "CGO_ENABLED=0")
	_, err := output(build)
	return err
}

// unpacked gives a copy of the program that has come out of an archive, as a user's does. Linux caches
// a file in pieces as large as the writes that made it, and a process's resident size counts whole pieces.
func (s *subject) unpacked() (*subject, error) {
	archive, folder := s.binary+".tar", s.binary+"-unpacked"
	_, packing := output(exec.Command("tar", "-cf", archive, "-C", filepath.Dir(s.binary), filepath.Base(s.binary)))
	making := os.Mkdir(folder, 0o755)
	_, unpacking := output(exec.Command("tar", "-xf", archive, "-C", folder))
	return &subject{s.name, filepath.Join(folder, filepath.Base(s.binary)), s.source}, errors.Join(packing, making, unpacking)
}

// output runs a command. Its error has all that the command said.
func output(command *exec.Cmd) ([]byte, error) {
	out, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%s", command, err, out)
	}
	return out, err
}
