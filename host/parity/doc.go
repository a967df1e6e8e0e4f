// Package parity compares the built-in processors with Apache NiFi's, as NiFi's
// test runner runs them. It holds only tests; see docs/parity.md.
package parity
