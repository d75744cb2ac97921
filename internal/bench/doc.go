// Package bench holds the benchmarks that time Tilewright beside the vendor's tools, in one run.
// docs/performance.md says how to run them and what they last gave.
package bench
