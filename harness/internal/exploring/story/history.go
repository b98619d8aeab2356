package story

import (
	"slices"
	"strings"
)

// History is the life of one stack, and of what is around it.
type History struct {
	// Ordered makes each resource depend on the one before it. A history with trouble needs that, since
	// what AWS does with the resources beside one that fails is a race.
	Ordered bool
	Moves   []Move
}

// Move is one thing that a user does. ID is the resource that it is about, if any.
type Move struct {
	Verb  Feature
	ID    string
	Edits []Edit
}

// Edit changes the template of a move, or how the move is made. Other is the nested
// stack that a resource is added to, or the resource that it refers to.
type Edit struct {
	What      Feature
	ID, Other string
}

// Clone gives a copy that shares nothing.
func (h History) Clone() History {
	h.Moves = slices.Clone(h.Moves)
	for i := range h.Moves {
		h.Moves[i].Edits = slices.Clone(h.Moves[i].Edits)
	}
	return h
}

// Features lists the move's verb and what its edits are, each once.
func (m Move) Features() []Feature {
	features := []Feature{m.Verb}
	for _, edit := range m.Edits {
		if !slices.Contains(features, edit.What) {
			features = append(features, edit.What)
		}
	}
	return features
}

func (m Move) has(what Feature) bool { return slices.Contains(m.Features(), what) }

// HasTrouble reports whether anything in the history can make a resource fail.
func (h History) HasTrouble() bool {
	return slices.ContainsFunc(h.Moves, func(m Move) bool { return slices.ContainsFunc(m.Features(), Feature.IsTrouble) })
}

// Words says what the move is, given the stack's status before it: "update with a replacement and a tag".
func (m Move) Words(before string) string {
	verb, with := string(m.Verb), []string{}
	switch {
	case m.Verb == Deploy && before == "":
		verb = "create"
	case m.Verb == Deploy:
		verb = "update"
	}
	for _, feature := range m.Features()[1:] {
		if feature != Add || before != "" {
			with = append(with, string(feature))
		}
	}
	if len(with) == 0 {
		return verb
	}
	return verb + " with " + strings.Join(with, " and ")
}

// Renamed gives the history with other ids for its resources.
func (h History) Renamed(rename func(id string) string) History {
	h = h.Clone()
	for i, move := range h.Moves {
		h.Moves[i].ID = rename(move.ID)
		for k, edit := range move.Edits {
			move.Edits[k] = Edit{edit.What, rename(edit.ID), rename(edit.Other)}
		}
	}
	return h
}

// Relettered names the resources A, B, C and so on, in the order in which they are first mentioned.
func (h History) Relettered() History {
	letters := map[string]string{"": ""}
	return h.Renamed(func(id string) string {
		if _, named := letters[id]; !named {
			letters[id] = string(rune('A' + len(letters) - 1))
		}
		return letters[id]
	})
}
