// Package story turns a history, which is a list of moves on one stack, into a scenario file. To tell a
// history is to make its moves on a target, read what each did, and write down every call. Start at [Teller].
//
// A move says only what a user does, never how it ends: the target that the history is told on decides
// that. A move or an edit that makes no sense where it stands is left out. So any list of moves can be told,
// which is what lets a history be generated at random and shrunk by deleting parts of it.
package story
