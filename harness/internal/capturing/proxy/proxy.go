package proxy

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/harness/internal/capturing/httpcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/sdkcall"
	"github.com/cfn-parity/cfn-parity/harness/internal/playing/target"
	"github.com/cfn-parity/cfn-parity/internal/apierr"
	"github.com/cfn-parity/cfn-parity/internal/wire"
)

// Watcher sees each request of the command before it is sent on.
type Watcher interface {
	// Sending gives a function for the response, which is called before the command has it.
	Sending(ctx context.Context, request *httpcall.Request) (answered func(*httpcall.Response))
}

// Proxy is an HTTP server on loopback that passes a command's requests on to a target.
type Proxy struct {
	target    *target.Target
	watcher   Watcher
	transport http.RoundTripper
	server    *http.Server
	address   string
	keys      *keyring
	refusals  refusals
}

// Start listens on a free port of loopback.
func Start(ctx context.Context, t *target.Target, watcher Watcher) (*Proxy, error) {
	transport, err := sdkcall.TransportOf(t.Config.HTTPClient)
	if err != nil {
		return nil, err
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("starting the proxy: %w", err)
	}
	p := &Proxy{target: t, watcher: watcher, transport: transport, address: listener.Addr().String(), keys: newKeyring(t.Config.Credentials)}
	p.server = &http.Server{Handler: http.HandlerFunc(p.serve), ReadHeaderTimeout: time.Minute, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = p.server.Serve(listener) }() // ends with ErrServerClosed
	return p, nil
}

// URL is where the proxy listens.
func (p *Proxy) URL() string { return "http://" + p.address }

// grace is how long a request that is under way has to finish, once the command has ended.
const grace = 5 * time.Second

// Close makes the command's credentials worthless, also to any process that it left behind.
func (p *Proxy) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), grace)
	defer cancel()
	if p.server.Shutdown(ctx) != nil {
		_ = p.server.Close()
	}
}

func (p *Proxy) serve(w http.ResponseWriter, r *http.Request) {
	// The body stays unread until the sender is known.
	head := *r
	head.Body, head.ContentLength = http.NoBody, 0
	call, _ := wire.Read(w, &head)
	if err := p.pass(w, r, call); err != nil {
		refusal, isOwn := errors.AsType[*apierr.Error](err)
		if !isOwn {
			refusal = refuse(http.StatusBadRequest, "%v", err)
		}
		p.refusals.add(refusal.Message)
		wire.Failure(call, apierr.New(refusal.Code, "parity capture: %s", refusal.Message).WithStatus(refusal.Status), "").Write(w)
	}
}

func refuse(status int, format string, args ...any) *apierr.Error {
	return apierr.New("CaptureRefused", format, args...).WithStatus(status)
}

func (p *Proxy) pass(w http.ResponseWriter, r *http.Request, call *wire.Call) error {
	if !p.isDirect(r) {
		return refuse(http.StatusForbidden, "a request came from a web page, or was meant for another host")
	}
	credentials, known := p.keys.behind(call.AccessKey)
	if !known {
		return refuse(http.StatusForbidden, "a request was not signed with the key that the command was given")
	}
	endpoint, err := p.endpoint(call.Service, call.Region)
	if err != nil {
		return err
	}
	request, err := p.unwrap(w, r, call)
	if err != nil {
		return err
	}
	if err := p.vetRole(request); err != nil {
		return err
	}
	// A call takes effect even if the command is killed before the answer, so it is seen through.
	ctx := context.WithoutCancel(r.Context())
	answered := p.watcher.Sending(ctx, request)
	response, err := p.send(ctx, endpoint, request, credentials)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return p.relay(w, request, response, answered)
}

// isDirect tells a tool's request from a browser's, and from one that takes this for a general proxy.
// A page that points its own name at loopback still sends that name as the host.
func (p *Proxy) isDirect(r *http.Request) bool {
	return r.Host == p.address && r.Method != http.MethodConnect && strings.HasPrefix(r.RequestURI, "/") &&
		r.Header.Get("Origin") == "" && r.Header.Get("Sec-Fetch-Site") == ""
}
