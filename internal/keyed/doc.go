// Package keyed turns a list, whose order AWS does not promise, into an object.
package keyed
