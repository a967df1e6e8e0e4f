package command

import "syscall"

// endWithServer keeps a program from running beside its rerun after the server is killed.
func endWithServer(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
