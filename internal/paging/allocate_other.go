//go:build !linux

package paging

func preferHugePages([]byte) {}
