//go:build unix && !linux

package command

import "syscall"

// endWithServer has no means here.
func endWithServer(*syscall.SysProcAttr) {}
