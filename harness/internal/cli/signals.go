package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// watchSignals gives a context that ends at the first signal to stop, when clean-up
// begins, and one that ends at the second, which abandons it.
func watchSignals() (first, second context.Context) {
	signals := stopSignals()
	first, stop := context.WithCancel(context.Background())
	second, abandon := context.WithCancel(context.Background())
	go func() {
		<-signals
		signal.Ignore(syscall.SIGPIPE) // whoever read our output may have gone too
		stop()
		// A terminal that closes sends its hang-up twice, and nobody is there to insist.
		for <-signals == syscall.SIGHUP {
			continue
		}
		abandon()
	}()
	return first, second
}

// stopSignals gives a channel of the signals that ask the program to stop.
func stopSignals() chan os.Signal {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	return signals
}
