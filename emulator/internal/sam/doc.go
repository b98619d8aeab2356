// Package sam runs AWS's own translator for the Serverless Application Model, in a Python process
// that it keeps warm. Start at [Translator].
package sam
