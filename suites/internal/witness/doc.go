// Package witness gives scenarios resources whose real state they can read, in
// the resource's own service. A stack's account of itself is not proof that
// anything was made, restored or deleted.
//
//	value := witness.NewParameter(s)
//	Create(s, Resources{"Value": value.Holding("old")})
//	s.Expect(fact, value.Read()).To(Be("old"))
//
// What does not exist reads as [harness.Absent].
package witness
