package target

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
)

// inProcess hands a request for the built-in emulator straight to its handler, since
// a socket would cost more than most answers do. Any other request goes to next.
type inProcess struct {
	address net.Addr
	handler http.Handler
	next    http.RoundTripper
}

func (p inProcess) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.URL.Host != p.address.String() {
		return p.next.RoundTrip(request)
	}
	recorder, ended := httptest.NewRecorder(), make(chan any, 1)
	// The handler has a goroutine of its own, so that one which hangs uses up the patience and no more.
	go func() {
		received := p.asReceived(request)
		defer func() { ended <- recover() }()
		defer received.Body.Close()
		p.handler.ServeHTTP(recorder, received)
	}()
	select {
	case <-request.Context().Done():
		return nil, request.Context().Err()
	case cause := <-ended:
		if cause != nil {
			return nil, fmt.Errorf("the built-in emulator panicked: %v", cause)
		}
	}
	return asSent(recorder, request), nil
}

// maxMeasured is the size up to which net/http gives a reply the Content-Length that its handler left out.
const maxMeasured = 2048

// asSent gives a reply as a server would have sent it.
func asSent(recorder *httptest.ResponseRecorder, request *http.Request) *http.Response {
	size, isHead := recorder.Body.Len(), request.Method == http.MethodHead
	if isHead {
		recorder.Body.Reset()
	}
	response := recorder.Result()
	response.Request = request
	hasBody := size > 0 || !isHead && response.StatusCode != http.StatusNoContent && response.StatusCode != http.StatusNotModified
	if response.ContentLength < 0 && hasBody && size <= maxMeasured {
		response.ContentLength = int64(size)
		response.Header.Set("Content-Length", strconv.Itoa(size))
	}
	return response
}

// asReceived gives a request as a server would have read it.
func (p inProcess) asReceived(sent *http.Request) *http.Request {
	r := sent.WithContext(context.WithValue(sent.Context(), http.LocalAddrContextKey, p.address))
	r.Header = maps.Clone(sent.Header)
	r.URL = &url.URL{Path: cmp.Or(sent.URL.Path, "/"), RawPath: sent.URL.RawPath, RawQuery: sent.URL.RawQuery}
	r.Host, r.RequestURI, r.RemoteAddr = cmp.Or(sent.Host, sent.URL.Host), r.URL.RequestURI(), "127.0.0.1:0"
	r.Proto, r.ProtoMajor, r.ProtoMinor = "HTTP/1.1", 1, 1
	r.Body = cmp.Or[io.ReadCloser](sent.Body, http.NoBody)
	if r.ContentLength > 0 {
		r.Header.Set("Content-Length", strconv.FormatInt(r.ContentLength, 10))
	}
	return r
}
