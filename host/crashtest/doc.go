// Package crashtest holds the model test of Runnel's durability. It runs random
// flows on the real engine and store, over a simulated disk that it kills, cuts
// the power of, and fails at random calls.
package crashtest
