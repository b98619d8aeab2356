// Package runner holds scenarios as Ginkgo specs and runs them, in one process
// or several. Start at [Run].
//
// Ginkgo runs one suite in each process, one spec at a time. For more, the
// first process starts copies of its own command line. Every process walks the
// same tree, and a spec asks the first whether its scenario is still free.
// Unlike Ginkgo's own parallel mode, that needs no test binary, no link on disk
// and no server, so it works from the installed program on every system.
package runner
