// Package secrets keeps what must not be published out of what is stored or shown. A [Scanner]
// finds credentials, signed URLs, the account id and the caller's identity in a snapshot. [Learn]
// picks up the secrets that a target gives out, so that they are found, and hidden, anywhere.
package secrets
