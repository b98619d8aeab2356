// Command buggy is an emulator with a planted bug, for the walk-throughs to find. It is the
// built-in emulator, made to overlook the request members that -ignore names.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/cfn-parity/cfn-parity/emulator"
)

func main() {
	address := flag.String("listen", "127.0.0.1:4600", "the `address` to listen on")
	ignored := flag.String("ignore", "", "the request `members` to overlook, such as OnFailure,DisableRollback")
	flag.Parse()

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("listening on http://%s\n", listener.Addr())
	server := http.Server{
		Handler:           ignoring(strings.Split(*ignored, ","), emulator.New(emulator.Options{StrictReferences: true})),
		ReadHeaderTimeout: 10 * time.Second,
	}
	log.Fatal(server.Serve(listener))
}

// ignoring drops members from each request that is a form, as CloudFormation's are.
func ignoring(members []string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := r.ParseForm(); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		if len(r.PostForm) > 0 {
			for key := range r.PostForm {
				// A list is sent as Tags.member.1.Key and so on.
				if member, _, _ := strings.Cut(key, "."); slices.Contains(members, member) {
					r.PostForm.Del(key)
				}
			}
			body := r.PostForm.Encode()
			r.Body, r.ContentLength = io.NopCloser(strings.NewReader(body)), int64(len(body))
		}
		next.ServeHTTP(w, r)
	})
}
