// Package ledger writes down what a scenario is about to create, before it does,
// so that a run that is killed can still be cleaned up after.
//
// A ledger is a folder with one [Page] for each play that has not been cleaned
// up yet. A page is locked while its process lives, so [Abandoned] never returns
// one that is still in use.
package ledger
