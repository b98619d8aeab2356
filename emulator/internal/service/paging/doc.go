// Package paging cuts the services' listings into pages. Start at [Rule].
package paging
