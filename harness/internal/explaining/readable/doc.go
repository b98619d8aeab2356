// Package readable words results for people, the same way in the terminal and
// in every report. Whatever a target sent comes out as visible text. Start at
// [Compare].
package readable
