package target

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestTheEmbeddedEmulatorGetsWhatASocketWouldGiveIt(t *testing.T) {
	opened := open(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		fmt.Fprintf(w, "%s %s %s %s %s %s %q", r.Method, r.Host, r.URL, r.RequestURI, r.Proto, r.Header.Get("Content-Length"), body)
		fmt.Fprint(w, r.Context().Value(http.LocalAddrContextKey))
	})
	for _, sent := range [][3]string{{"POST", "", "a=b"}, {"GET", "/a%2Fb?c", ""}, {"HEAD", "/a", ""}, {"PUT", "/a", strings.Repeat("long", 1000)}} {
		var got []string
		for _, do := range []func(*http.Request) (*http.Response, error){opened.Config.HTTPClient.Do, new(http.Transport).RoundTrip} {
			request, _ := http.NewRequestWithContext(t.Context(), sent[0], opened.Endpoint+sent[1], strings.NewReader(sent[2]))
			response, err := do(request)
			if err != nil {
				t.Fatal(err)
			}
			body, _ := io.ReadAll(response.Body)
			_ = response.Body.Close()
			got = append(got, fmt.Sprintln(response.Header.Get("Content-Type"), response.Header.Get("Content-Length"), string(body)))
		}
		if got[0] != got[1] {
			t.Errorf("in the process: %s\nover a socket:  %s", got[0], got[1])
		}
	}
}

func TestAPanicOfTheEmbeddedEmulatorFailsOnlyItsCall(t *testing.T) {
	opened := open(t, func(_ http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/_parity/crash" {
			panic("out of order")
		}
	})
	if err := opened.Control(t.Context(), http.MethodGet, "crash", nil, nil); err == nil || !strings.Contains(err.Error(), "panicked: out of order") {
		t.Errorf("got %v", err)
	}
}
