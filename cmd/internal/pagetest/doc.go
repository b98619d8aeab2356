// Package pagetest holds only tests. They run a few scenarios on the built-in emulator and on
// a flawed copy of it, write the HTML report, and use that in Chromium as a person would.
//
// They skip if no browser is found. $CHROMIUM names one, and makes it an error if it does not start.
package pagetest
