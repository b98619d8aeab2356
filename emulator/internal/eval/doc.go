// Package eval is the one evaluator of intrinsic functions and conditions. Start at Evaluator.
//
// It works out as much of a document as its Scope knows and leaves the rest as Pending calls. So
// the same code validates a template (nothing is known), runs AWS::LanguageExtensions and plans a
// change set (parameters are known), and deploys a resource (everything is).
package eval
