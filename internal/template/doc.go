// Package template reads the text of a CloudFormation template, in JSON or YAML, and checks its
// structure. It evaluates nothing. Start at [Parse], which turns text into a document, and at [Read],
// which turns that into sections.
//
// A document is made of [Object], []any, string, json.Number, bool and nil, and is never changed
// once built. Every error is worded as AWS words it, where that is known.
//
// A template may have [MaxBytes] bytes and be nested 100 levels deep.
package template
