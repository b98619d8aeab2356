package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/spf13/cobra"
)

func (a *app) serveCommand() *cobra.Command {
	var address, load, region string
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the built-in emulator",
		Long: `Serves the built-in emulator until it is interrupted. Its state is in memory.
The first line of output ends with its URL, and comes once it accepts requests.`,
		Example: a.examples("serve", "serve --listen 127.0.0.1:0", "serve --load failure.json --region eu-west-1"),
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.serve(cmd, address, load, region) },
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:4566", "the `address` to listen on; port 0 picks a free one")
	cmd.Flags().StringVar(&load, "load", "", "first play this scenario `file`, and serve the state that it ends in")
	cmd.Flags().StringVar(&region, "region", "", "the `region` in which --load plays its file (default us-east-1)")
	cmd.Flags().AddGoFlagSet(a.ServeFlags)
	return cmd
}

const shutdownGrace = 3 * time.Second

func (a *app) serve(cmd *cobra.Command, address, load, region string) error {
	if a.Emulator == nil {
		return errors.New("this program has no built-in emulator to serve")
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
	if err != nil {
		return fmt.Errorf("--listen: %w", err)
	}
	defer listener.Close()
	relaxCollector()
	emulator, state := a.Emulator(), loaded{}
	if load != "" {
		if state, err = loadScenario(cmd.Context(), cmd.ErrOrStderr(), emulator, load, region); err != nil {
			return err
		}
	}
	server := &http.Server{
		Handler:           emulator,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      2 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	url, exposed := describeListener(listener.Addr().(*net.TCPAddr))
	fmt.Fprintln(cmd.OutOrStdout(), "listening on", url)
	state.describe(cmd.OutOrStdout(), url)
	if exposed {
		fmt.Fprintf(cmd.ErrOrStderr(), "warning: %s is not a loopback address. The emulator checks no credentials, so whoever can reach it can read and change all that it holds.\n", address)
	}

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-cmd.Context().Done():
	}
	ctx, cancel := context.WithTimeout(context.Background(), shutdownGrace)
	defer cancel()
	if server.Shutdown(ctx) != nil {
		return server.Close()
	}
	return nil
}

// describeListener gives a URL that reaches the address from this machine, and
// whether other machines can reach it too.
func describeListener(address *net.TCPAddr) (url string, exposed bool) {
	local := *address
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + local.String(), !address.IP.IsLoopback()
}
