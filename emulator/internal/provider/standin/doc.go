// Package standin makes resources of any type that have an id and attributes, and no service
// behind them. They replay a history from an account whose roles, networks and names are not here.
package standin
