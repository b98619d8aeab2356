package engine

import (
	"testing"
	"time"
)

func TestAStackIsJustDeletedOnlyForAMoment(t *testing.T) {
	r := newRig(t, 0)
	s := r.create("s", resources(parameter("A", "a", "x")), Options{})
	r.delete(s)
	if r.JustDeleted("s") != s {
		t.Error("it is not just deleted at once")
	}
	if r.wait(unseenLasts + time.Second); r.JustDeleted("s") != nil {
		t.Error("it is still just deleted later")
	}
}
