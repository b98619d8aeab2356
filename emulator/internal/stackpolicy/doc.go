// Package stackpolicy reads stack policies and says what they allow. Start at Parse.
package stackpolicy
