// Package dynamicref resolves the {{resolve:service:key}} references in a string. Start at Replace.
//
// They are found only after intrinsic functions have run, so Fn::Sub and Fn::Join can build one.
package dynamicref
